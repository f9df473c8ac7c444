// How the library and the `lasthit` program give a server its token.
#include <csignal>
#include <fstream>
#include <future>
#include <lasthit/client/zones.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

constexpr const char* secret = R"(open "sesame" \ 芝麻)";

Launch guarded_world() {
  return {.arguments = {"--monsters", "200"}, .environment = {{"LASTHIT_TOKEN", secret}}};
}

struct Guarded {
  std::string file_with(const std::string& text) const {
    const std::string path = folder.path() / text.substr(0, 4);
    std::ofstream(path) << text << '\n';
    return path;
  }
  Outcome run(const Launch& launch) const { return run_cli(server.address(), launch); }
  Client connect(const ClientOptions& options) const {
    return Client(server.address().text(), options);
  }

  TempFolder folder;
  Server server{guarded_world()};
};

std::optional<ErrorCode> code_of_refusal(auto action) {
  try {
    action();
  } catch (const RpcError& error) {
    return error.code();
  }
  return std::nullopt;
}

TEST_CASE_FIXTURE(Guarded, "a first request may be longer than a stranger's line") {
  Spawn horde;
  horde.monsters.Init({.max_hp = 5}, 5'000);
  CHECK(connect({.token = secret}).call(horde).ids.Num() == 5'000);
  CHECK(connect({.token_file = file_with(secret)}).call(horde).ids.Num() == 5'000);
}

TEST_CASE_FIXTURE(Guarded, "a wrong token is refused on connecting, and none at the first call") {
  CHECK(code_of_refusal([&] { connect({.token = "wrong"}); }) == ErrorCode::BadToken);
  CHECK(code_of_refusal([&] { connect({}).call(Ping{}); }) == ErrorCode::BadToken);
  CHECK_THROWS_AS(connect({.token_file = folder.path() / "absent"}), std::invalid_argument);
}

TEST_CASE("a client with a token works with a server that has none") {
  const Server open;
  Client client(open.address().text(), {.token = secret});
  CHECK(client.call(Step{3}).tick == 3);
}

TEST_CASE("the token leads the first connection, and each one after it") {
  const Json greeted{{"jsonrpc", "2.0"}, {"id", 0}, {"result", Connected().call("info")}};
  Listener listener;
  listener.listen();
  auto heard = std::async(std::launch::async, [&] {
    return Client(listener.address().text(),
                  {.timeout = patience, .writer = "w", .reconnect_for = patience, .token = secret})
        .poll(patience);
  });
  for (int connection = 0; connection < 2; ++connection) {
    Socket mock = listener.accept();
    CHECK(Json::parse(mock.read_line()).at("params") == Json{{"token", secret}, {"writer", "w"}});
    mock.send_line(greeted.dump());
  }
  CHECK(heard.get());
}

TEST_CASE_FIXTURE(Guarded, "a token that is refused on reconnecting is no refusal of the write") {
  Client client = connect({.writer = "w", .reconnect_for = patience, .token = secret});
  server.stop(SIGKILL);
  Launch launch = empty_world({"--port", std::to_string(server.address().port)});
  launch.environment["LASTHIT_TOKEN"] = "a new token";
  const Server again(launch);
  CHECK_THROWS_AS(client.call(Damage{}), ConnectionError);
}

TEST_CASE_FIXTURE(Guarded, "a ticket shows its holder the clock and no more, until it is revoked") {
  const auto as = [&](const std::string& token, const Arguments& arguments) {
    return run({arguments, {{"LASTHIT_TOKEN", token}}});
  };
  std::string ticket = as(secret, {"ticket", "issue", "7"}).out;
  ticket.pop_back();
  const std::string info = as(ticket, {"info"}).out;
  CHECK(contains(info, "tick rate"));
  CHECK_FALSE(contains(info, "monsters"));
  CHECK(contains(as(ticket, {"lowest"}).err, "not_in_ticket"));
  CHECK(as(secret, {"ticket", "revoke", "7"}).exit_code == 0);
  CHECK(contains(as(ticket, {"ping"}).err, "-32001"));
}

TEST_CASE_FIXTURE(Guarded, "the flag's file wins over the variable's, and that over the variable") {
  const std::string right = file_with(secret);
  const std::string wrong = file_with("wrong");
  CHECK(run({{"ping"}, {{"LASTHIT_TOKEN", secret}}}).exit_code == 0);
  CHECK(run({{"info"}, {{"LASTHIT_TOKEN_FILE", right}, {"LASTHIT_TOKEN", "no"}}}).exit_code == 0);
  CHECK(run({{"call", "ping", "--token-file", right}, {{"LASTHIT_TOKEN_FILE", wrong}}}).exit_code ==
        0);
  for (const Launch& launch : {Launch{{"ping"}}, Launch{{"--token-file", wrong, "ping"}},
                               Launch{{"deaths", "--follow"}}, Launch{{"load"}}}) {
    const Outcome outcome = run(launch);
    CHECK(outcome.exit_code == 1);
    CHECK(contains(outcome.err, "-32001"));
    CHECK(contains(outcome.err, "LASTHIT_TOKEN"));
  }
}

TEST_CASE_FIXTURE(Guarded, "a token on the command line is bad usage, and is not repeated") {
  for (const Arguments& arguments :
       {Arguments{"--token", "hunter2", "ping"}, Arguments{"ping", "--token=hunter2"},
        Arguments{"get", "--token", "hunter2"}}) {
    const Outcome outcome = run({arguments});
    CHECK(outcome.exit_code == 2);
    CHECK(contains(outcome.err, "--token-file"));
    CHECK_FALSE(contains(outcome.out + outcome.err, "hunter2"));
  }
}

TEST_CASE_FIXTURE(Guarded, "every connection of a load run gives the token") {
  const Outcome outcome = run({{"load", "--json", "--duration", "0.2", "--connections", "2",
                                "--subscribers", "2", "--batch", "20000"},
                               {{"LASTHIT_TOKEN", secret}}});
  REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
  CHECK(Json::parse(outcome.out).at("answered") > 0);
}

TEST_CASE_FIXTURE(Guarded, "each zone gets the token, and one that refuses it is named") {
  const Server second(guarded_world());
  const Server open;
  const std::string list =
      open.address().text() + "," + server.address().text() + "," + second.address().text();
  CHECK(Zones(list, {.token = secret}).lowest({.count = 1'000}).monsters.Num() == 400);
  CHECK(code_of_refusal([&] { Zones(list).lowest(); }) == ErrorCode::BadToken);

  CHECK(run({{"lowest", "--server", list}, {{"LASTHIT_TOKEN", secret}}}).exit_code == 0);
  const Outcome refused = run({{"lowest", "--server", list}, {{"LASTHIT_TOKEN", "wrong"}}});
  CHECK(refused.exit_code == 1);
  CHECK(refused.out == "");
  CHECK(contains(refused.err, "zone " + second.address().text()));
  CHECK_FALSE(contains(refused.err, open.address().text()));
}

}  // namespace
}  // namespace lasthit::test
