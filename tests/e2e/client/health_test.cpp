// `lasthit health`, and what `info` and `save` say about storage.
#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

void check_unhealthy(const Endpoint& server, const std::string& cause, const std::string& words,
                     const Arguments& more = {}) {
  Arguments arguments{"health"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  const Outcome text = run_cli(server, {arguments});
  CHECK(text.exit_code == 1);
  CHECK(text.out == "");
  CHECK_MESSAGE(contains(text.err, words), text.err);
  arguments.emplace_back("--json");
  const Outcome json = run_cli(server, {arguments});
  CHECK(json.exit_code == 1);
  check_members(Json::parse(json.out), Json{{"healthy", false}, {"cause", cause}}.dump());
}

/// Runs a command against a mock that answers its requests with `results`, in turn.
Outcome run_with_results(Arguments arguments, std::initializer_list<Json> results) {
  Listener listener;
  listener.listen();
  arguments.insert(arguments.end(), {"--server", listener.address().text()});
  Process command(LASTHIT_CLI_PATH, {arguments});
  Socket mock = listener.accept();
  for (const Json& result : results) {
    const Json id = Json::parse(mock.read_line()).at("id");
    mock.send_line(Json{{"jsonrpc", "2.0"}, {"id", id}, {"result", result}}.dump());
  }
  return command.wait();
}

TEST_CASE_FIXTURE(Connected, "a server without a data folder is healthy") {
  const Outcome outcome = run_cli(server.address(), {{"health"}});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out == "tick 0: healthy, storage none\n");
  CHECK(Json::parse(run_cli(server.address(), {{"health", "--json"}}).out) ==
        R"({"healthy":true,"tick":0,"storage":"none"})"_json);
}

TEST_CASE("a server is healthy until its journal cannot be written") {
  const DataFolder data;
  Connected game(data.launch());
  const Endpoint& address = game.server.address();
  CHECK(run_cli(address, {{"health"}}).out == "tick 0: healthy, storage ok\n");
  const rlimit limit{8192, 8192};
  checked(::prlimit(game.server.process().id(), RLIMIT_FSIZE, &limit, nullptr), "prlimit");
  game.peer.send_line(
      request("spawn", R"({"monsters":)" + array_of(5000, R"({"max_hp":9})") + "}"));
  REQUIRE(wait_until([&] { return run_cli(address, {{"health"}}).exit_code != 0; }));
  check_unhealthy(address, "storage", "storage failed");
  CHECK(contains(run_cli(address, {{"info"}}).out, "failed"));
  crash(game.server);
}

TEST_CASE_FIXTURE(Connected, "stalled storage is unhealthy") {
  Json info = call("info");
  info["storage"] = "stalled";
  const Outcome outcome = run_with_results({"health"}, {info});
  CHECK(outcome.exit_code == 1);
  CHECK(contains(outcome.err, "storage stalled"));
}

TEST_CASE("health names an unreachable server, a frozen one, and a missing token") {
  Listener listener;
  check_unhealthy(listener.address(), "unreachable", "cannot connect");
  listener.listen();
  check_unhealthy(listener.address(), "timeout", "within 0.2 s", {"--timeout", "0.2"});
  CHECK(contains(run_cli(listener.address(), {{"health"}}).err, "within 3 s"));

  Launch guarded = empty_world();
  guarded.environment["LASTHIT_TOKEN"] = "a token for this test";
  const Server server(guarded);
  check_unhealthy(server.address(), "bad_token", "token");
  CHECK(run_cli(server.address(), {{"health"}, guarded.environment}).exit_code == 0);
}

TEST_CASE_FIXTURE(Connected, "save prints the tick that the snapshot holds") {
  CHECK(run_with_results({"save"}, {R"({"tick":203,"saved_tick":9})"_json}).out ==
        "tick 9: saved\n");
}

}  // namespace
}  // namespace lasthit::test
