// Scripts, through the library and the `lasthit` program.
#include <csignal>
#include <fstream>
#include <lasthit/client.hpp>

#include "tests/e2e/client/cli_fixture.hpp"

namespace lasthit::test {
namespace {

struct WithScriptFile : WithCli {
  void save(const std::string& text) const { std::ofstream(file) << text; }

  TempFolder folder;
  std::string file = folder.path() / "rules.lua";
};

TEST_CASE_FIXTURE(WithCli, "the library calls a function with any JSON, and gets a traceback") {
  Client client(server.address().text());
  client.call(SetScript{"return {first = function(list) return list[1] end}"});
  CHECK(client.call(CallScript{"first", RawJson("[{\"a\":\n1}]")}).value == RawJson(R"({"a":1})"));
  CHECK_THROWS_AS(client.call(CallScript{"first", RawJson("[")}), std::invalid_argument);
  try {
    client.call(CallScript{"first"});
    FAIL("it did not fail");
  } catch (const RpcError& error) {
    CHECK(error.reason() == Reason::ScriptFailed);
    CHECK(error.traceback().value().starts_with("script:1"));
  }
}

TEST_CASE_FIXTURE(WithScriptFile, "the program sets, shows, calls and removes a script") {
  const std::string source = "return {\n\ttwice = function(n) return 2 * n end, ping = type}";
  save(source);
  CHECK(contains(run("script set " + file).err, "script call ping"));
  CHECK(output("script get") == source);
  CHECK(json("call twice 21")["value"] == Json(42));
  CHECK(json("call ping").contains("epoch"));
  CHECK(json("script call ping 1")["value"] == Json("number"));
  CHECK(contains(run("call twice").err, "script:2: in "));
  CHECK(run("call twice {").exit_code == 2);
  CHECK(contains(output("script types"), "function world.effect.add(params)"));

  save("\n\nreturn }");
  CHECK(contains(run("script set " + file).err, "rules.lua:3: "));
  for (const char* text : {"", "\xff\xfer"}) {
    save(text);
    CHECK(run("script set " + file).exit_code == 1);
  }
  CHECK(output("script get") == source);
  output("script remove");
  CHECK(output("script get").empty());
}

TEST_CASE_FIXTURE(WithScriptFile, "--watch sets each save, outlives a bad one, and shows prints") {
  save("return {a = print}");
  Process watcher = start("script set " + file + " --watch", server.address());
  REQUIRE(wait_until([&] { return contains(watcher.out(), ": a"); }));
  save("return {");
  REQUIRE(wait_until([&] { return contains(watcher.err(), "rules.lua:1: "); }));
  std::filesystem::remove(file);
  save("return {on_tick = function() error('late') end, b = print}");
  REQUIRE(wait_until([&] { return contains(watcher.out(), ": b, on_tick"); }));
  call("call", R"({"name":"b","args":"hello\u001b"})");
  call("step");
  REQUIRE(wait_until([&] { return contains(watcher.out(), "on_tick failed: script:1: late"); }));
  CHECK(contains(watcher.out(), "print hello\\x1b"));
  watcher.signal(SIGINT);
  CHECK(watcher.wait().exit_code == 0);
}

}  // namespace
}  // namespace lasthit::test
