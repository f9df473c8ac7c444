// `lasthit watch`, on a pseudo-terminal and into a pipe.
#include <csignal>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

constexpr std::string_view entered = "\x1b[?1049h\x1b[?25l";
constexpr std::string_view restored = "\x1b[?25h\x1b[?1049l";

struct Watched : Connected {
  Watched() {
    spawn(R"([{"kind":"Goblin","hp":40,"max_hp":80,"flags":"Elite"},{"kind":"Rat","max_hp":5}])");
  }

  Launch piped(Arguments more = {}) const {
    more.insert(more.begin(), {"watch", "--server", server.address().text()});
    return {.arguments = more, .environment = {{"TERM", "xterm"}}};
  }
  Launch on_terminal(Arguments more = {}) const {
    Launch launch = piped(std::move(more));
    launch.terminal = launch.keyboard = true;
    return launch;
  }
  /// For a server in the place of the first.
  Launch same_port() const {
    return empty_world({"--port", std::to_string(server.address().port)});
  }
};

struct Watch : Process {
  explicit Watch(const Launch& launch) : Process(LASTHIT_CLI_PATH, launch) {}

  /// Waits for `text` to come after whatever was last waited for.
  void expect(std::string_view text) {
    const bool came = wait_until([&] {
      const bool ended = !running();
      return ended || out().find(text, seen) != std::string::npos;
    });
    seen = out().find(text, seen);
    REQUIRE_MESSAGE((came && seen != std::string::npos), text, " in ", out(), err());
    seen += text.size();
  }

  void check_restored_with(int exit_code) {
    const Outcome outcome = wait();
    CHECK_MESSAGE(outcome.exit_code == exit_code, outcome.err);
    CHECK(outcome.out.ends_with(restored));
    CHECK(echoes());
  }

  size_t seen = 0;
};

TEST_CASE_FIXTURE(Watched, "the screen follows kinds, flags and deaths without a tick") {
  Watch watch(on_terminal());
  watch.expect(entered);
  watch.expect("Rat");
  watch.expect("Elite");
  call("update", R"({"monsters":[{"id":1,"kind":"Hobgoblin","add_flags":"Boss"}]})");
  watch.expect("Hobgoblin");
  watch.expect("Elite | Boss");
  call("damage", R"({"id":2,"amount":9,"source":4242})");
  watch.expect("4242");
}

TEST_CASE_FIXTURE(Watched, "control characters in a kind never reach the terminal") {
  spawn(R"([{"kind":"\u0007\u001b]\u009b","max_hp":1}])");
  Launch launch = on_terminal();
  SUBCASE("on the screen") {}
  SUBCASE("in lines") { launch.environment["TERM"] = "dumb"; }
  Watch watch(launch);
  watch.expect("\\x07\\x1b");
  call("damage", R"({"id":3,"amount":1})");
  watch.expect("\\x07\\x1b");
  for (const char* raw : {"\a", "\x1b]", "\xc2\x9b"}) CHECK_FALSE(contains(watch.out(), raw));
  CHECK(contains(watch.out(), "\x1b") == (launch.environment["TERM"] != "dumb"));
}

TEST_CASE_FIXTURE(Watched, "the screen follows a resize, and has no colour under NO_COLOR") {
  Launch launch = on_terminal();
  launch.environment["NO_COLOR"] = "1";
  Watch watch(launch);
  watch.expect("\x1b[24;1H" + std::string(80, ' '));
  watch.resize(3, 1);
  watch.expect("\x1b[1;1H ●…");
  watch.resize(50, 40);
  watch.expect("\x1b[39;1H" + std::string(50, ' ') + "\x1b[40;1H");
  CHECK_FALSE(contains(watch.out(), "\x1b[0m"));
}

TEST_CASE_FIXTURE(Watched, "each way out restores the terminal, though the server is frozen") {
  Watch watch(on_terminal());
  watch.expect("Goblin");
  CHECK_FALSE(watch.echoes());
  server.process().signal(SIGSTOP);
  int exit_code = 0;
  SUBCASE("q") {
    watch.expect("Last heard");
    watch.type("q");
  }
  SUBCASE("SIGINT") { watch.signal(SIGINT); }
  SUBCASE("SIGTERM") { watch.signal(SIGTERM); }
  SUBCASE("SIGHUP") {
    watch.signal(SIGHUP);
    exit_code = 128 + SIGHUP;
  }
  watch.check_restored_with(exit_code);
  server.process().signal(SIGCONT);
}

TEST_CASE_FIXTURE(Watched, "a suspended watch gives the terminal back, and takes it again") {
  Watch watch(on_terminal());
  watch.expect("Goblin");
  watch.signal(SIGTSTP);
  watch.expect(restored);
  REQUIRE(wait_until([&] { return watch.suspended(); }));
  CHECK(watch.echoes());
  watch.signal(SIGCONT);
  watch.expect(entered);
  watch.expect("Goblin");
  CHECK_FALSE(watch.echoes());
}

TEST_CASE_FIXTURE(Watched, "the screen says that the server is gone, and resumes") {
  Watch watch(on_terminal());
  Watch guarded(on_terminal({"--epoch", call("ping").at("epoch")}));
  watch.expect("Goblin");
  guarded.expect("Goblin");
  server.stop(SIGKILL);
  watch.expect("reconnecting");

  Connected next(same_port());
  next.spawn(R"([{"kind":"Phoenix","max_hp":9}])");
  watch.expect("live");
  watch.expect("Phoenix");
  guarded.check_restored_with(1);
  CHECK(contains(guarded.err(), "-32003"));
}

TEST_CASE_FIXTURE(Watched, "a start that fails exits 1 and leaves the terminal alone") {
  Launch launch = on_terminal({"--flags", "Shiny"});
  std::string cause = "Shiny";
  SUBCASE("a refused query") {}
  SUBCASE("no server") {
    server.stop(SIGTERM);
    cause = server.address().text();
  }
  const Outcome outcome = Watch(launch).wait();
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.out.empty());
  CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
}

TEST_CASE("watch gives the token") {
  Launch guarded = empty_world();
  guarded.environment["LASTHIT_TOKEN"] = "a-token-for-this-test";
  const Server server(guarded);
  Launch launch{.arguments = {"watch", "--server", server.address().text()}};
  CHECK(Watch(launch).wait().exit_code == 1);
  launch.environment = guarded.environment;
  Watch(launch).expect("tick 0: 0 monsters");
}

TEST_CASE_FIXTURE(Watched, "piped, it prints each death and each change once") {
  Watch watch(piped({"--kind", "Goblin"}));
  watch.expect("tick 0: 1 monster\n");
  call("damage", R"({"id":2,"amount":9})");
  watch.expect("death 1, tick 0: Rat #2");
  call("damage", R"({"id":1,"amount":3})");
  watch.expect("Goblin  37");
  watch.signal(SIGINT);
  const Outcome outcome = watch.wait();
  CHECK(outcome.exit_code == 0);
  CHECK(lines_of(outcome.out).size() == 3 + 1 + 3);
  CHECK_FALSE(contains(outcome.out, "\x1b"));
}

TEST_CASE_FIXTURE(Watched, "JSON lines hold every death, in a flood and after a restart") {
  constexpr int flood = 12'000;
  Watch watch(piped({"--json", "--count", "1"}));
  watch.expect("\n");
  Json hits = Json::array();
  for (const Json& id : spawn(array_of(flood, R"({"max_hp":1})"))) hits.push_back({id, 1});
  peer.call("damage", {{"hits", hits}});
  watch.expect(R"("seq":12000)");
  server.stop(SIGKILL);
  Connected next(same_port());
  next.spawn(R"([{"kind":"Phoenix","max_hp":9}])");
  next.call("damage", R"({"id":1,"amount":9})");
  watch.expect(R"("seq":1,)");
  watch.signal(SIGTERM);
  const Outcome outcome = watch.wait();

  const std::vector<std::string> lines = lines_of(outcome.out);
  check_members(Json::parse(lines.at(0)).at("monsters").at(0), R"({"kind":"Rat","hp":5})");
  int deaths = 0;
  for (const std::string& line : lines) {
    const Json event = Json::parse(line);
    if (event.at("type") == "death") REQUIRE(event.at("seq") == deaths++ % flood + 1);
  }
  CHECK(deaths == flood + 1);
  CHECK(contains(outcome.err, "the server restarted"));
}

TEST_CASE_FIXTURE(Watched, "a closed pipe ends it quietly, though nothing changes") {
  Launch launch = piped();
  launch.arguments.insert(launch.arguments.begin(),
                          {"-c", R"(set -o pipefail; "$0" "$@" | head -n 1)", LASTHIT_CLI_PATH});
  const Outcome outcome = Process("/bin/bash", launch).wait();
  CHECK(outcome.exit_code == 0);
  CHECK(contains(outcome.out, "KIND"));
  CHECK(outcome.err.empty());
}

}  // namespace
}  // namespace lasthit::test
