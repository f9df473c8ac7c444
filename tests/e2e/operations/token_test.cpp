// The token, on both ports and in the log.
#include "tests/support/data_folder.hpp"
#include "tests/support/http.hpp"

namespace lasthit::test {
namespace {

const std::string secret = "Sesame-7";

struct Guarded : Watched {
  Guarded() : Watched({empty_world().arguments, {{"LASTHIT_TOKEN", secret}}}) {}
};

std::string with_token(const Json& token) { return Json{{"token", token}}.dump(); }

TEST_CASE_FIXTURE(Guarded, "nothing runs until a request carries the token, and then all do") {
  CHECK(code("step") == -32001);
  for (const Json& wrong :
       Json{"", "Sesame", secret + "7", secret + secret, "sesame-7", 7, nullptr}) {
    CHECK(code("step", with_token(wrong)) == -32001);
  }
  CHECK(metric("token_refusals_total") == 8);
  CHECK(call("step", "[" + with_token(secret) + "]").at("tick") == 1);
  CHECK(call("step").at("tick") == 2);
  CHECK(code_of(Peer(server.address()).exchange(request("step"))) == -32001);
}

TEST_CASE_FIXTURE(Guarded, "the token is judged after the envelope, and before the method") {
  CHECK(code_of(peer.exchange("{")) == -32700);
  CHECK(code_of(peer.exchange("{}")) == -32600);
  CHECK(code("nonsense") == -32001);
  CHECK(code("step", R"({"ticks":0})") == -32001);
  CHECK(code("nonsense", with_token(secret)) == -32601);
  CHECK(code("ping") == 0);
}

TEST_CASE_FIXTURE(Guarded, "in a batch, the token covers the members from its own on") {
  const Json replies =
      peer.exchange("[" + request("step") + "," + request("step", with_token(secret)) + "," +
                    request("step") + "]");
  CHECK(code_of(replies.at(0)) == -32001);
  CHECK(replies.at(2).at("result").at("tick") == 2);
}

TEST_CASE_FIXTURE(Guarded, "over HTTP, all but /healthz needs the token") {
  CHECK(http_get(http, "/healthz").status == 200);
  for (const char* path : {"/metrics", "/", "/scene-default", "/nowhere"}) {
    CHECK(http_get(http, path).status == 401);
    CHECK(http_get(http, path, "Authorization: Bearer Sesame\r\n").status == 401);
    CHECK(http_get(http, path, "Authorization: " + secret + "\r\n").status == 401);
  }
  CHECK(http_get(http, "/metrics", "authorization: bearer " + secret + "\r\n").status == 200);
}

TEST_CASE("a token file is trimmed, and wins over the variable and over --no-auth") {
  const DataFolder folder;
  folder.write("token", "\xEF\xBB\xBF " + secret + "\r\n");
  Connected game({empty_world({"--token-file", folder.path() / "token", "--no-auth"}).arguments,
                  {{"LASTHIT_TOKEN", "other"}}});
  CHECK(game.code("ping", with_token("other")) == -32001);
  CHECK(game.code("ping", with_token(secret)) == 0);
}

TEST_CASE("a token that cannot be used exits 2, and is not quoted") {
  const DataFolder folder;
  folder.write("blank", " \n");
  folder.write("lines", secret + "\n" + secret);
  const std::map<std::string, Arguments> cases{
      {"is empty", {"--token-file", folder.path() / "blank"}},
      {"one line", {"--token-file", folder.path() / "lines"}},
      {"No such file", {"--token-file", folder.path() / "absent"}},
      {"Is a directory", {"--token-file", folder.path()}},
      {"longer than", {"--token-file", "/dev/zero"}},
      {"LASTHIT_TOKEN", {"--token", secret}},
      {"--token-file", {"--token=" + secret}}};
  for (const auto& [cause, arguments] : cases) {
    const Outcome outcome = folder.run(arguments);
    CHECK(outcome.exit_code == 2);
    CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
    CHECK_FALSE(contains(outcome.err, secret));
  }
}

TEST_CASE("the JSON log counts refusals, and holds nothing that a client sent") {
  Connected game({empty_world({"--log-format", "json", "--log-level", "debug"}).arguments,
                  {{"LASTHIT_TOKEN", secret}}});
  for (int i = 0; i < 2'000; ++i) game.code(R"(forged\n)", with_token("forged\n"));
  game.call("ping", with_token(secret));
  REQUIRE(wait_until([&] { return contains(game.server.process().err(), "token="); }));

  const std::string log = game.server.stop(SIGTERM).err;
  CHECK_FALSE(contains(log, "forged"));
  CHECK_FALSE(contains(log, secret));
  CHECK(lines_of(log).size() < 20);
  for (const std::string& line : lines_of(log)) {
    const Json entry = Json::parse(line);
    for (const char* name : {"time", "level", "message"}) CHECK(entry.at(name).is_string());
  }
}

TEST_CASE("a failed start is one line of the log, whatever a path holds") {
  const Arguments start{"--port", "0", "--data-dir", "/dev/null/a\n\"b"};
  CHECK(lines_of(run_server({start}).err).size() == 1);
  const Outcome json = run_server({start, {{"LASTHIT_LOG_FORMAT", "json"}}});
  CHECK(contains(Json::parse(json.err).at("message").get<std::string>(), "a\n\"b"));
}

}  // namespace
}  // namespace lasthit::test
