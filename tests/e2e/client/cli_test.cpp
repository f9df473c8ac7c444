// The `lasthit` program, against the real server.
#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

constexpr const char* escape = "\x1B";

struct Cli : Connected {
  Cli() {
    spawn(R"([{"kind":"Goblin","hp":40,"max_hp":80,"flags":"flying,elite"},
              {"kind":"Rat","max_hp":5},{"kind":"Dragon","max_hp":90000}])");
  }

  Outcome run(const Launch& launch) const { return run_cli(server.address(), launch); }

  /// What a run that must succeed prints.
  std::string output(const Launch& launch) const {
    const Outcome outcome = run(launch);
    CHECK(outcome.err == "");
    CHECK(outcome.exit_code == 0);
    return outcome.out;
  }

  void check_failure(const Arguments& arguments, int exit_code, const std::string& named) const {
    const Outcome outcome = run({arguments});
    INFO(named, ": ", outcome.err);
    CHECK(outcome.exit_code == exit_code);
    CHECK(outcome.out == "");
    CHECK(contains(outcome.err, named));
  }
};

TEST_CASE_FIXTURE(Cli, "lowest prints an aligned table with HP bars and flags") {
  CHECK(output({{"lowest"}}) ==
        "ID  KIND       HP  MAX HP  HEALTH      FLAGS\n"
        " 2  Rat         5       5  ██████████\n"
        " 1  Goblin     40      80  █████░░░░░  Elite | Flying\n"
        " 3  Dragon  90000   90000  ██████████\n"
        "tick 0: 3 monsters\n");
}

TEST_CASE_FIXTURE(Cli, "a slip of the hand gets help in the words that were typed") {
  CHECK(output({{"help", "cast"}}) == output({{"cast", "--help"}}));
  CHECK(output({{"help", "effect", "add"}}) == output({{"effect", "add", "--help"}}));
  check_failure({"lowset"}, 2, "did you mean 'lowest'?");
  check_failure({"help", "lowset"}, 2, "did you mean 'lowest'?");
  check_failure({"effect", "lsit", "1"}, 2, "did you mean 'list'?");
  check_failure({"lowest", "--cuont", "3"}, 2, "did you mean '--count'?");
  check_failure({"damage", "17", "-5"}, 1, "lasthit: amount must be 0 or more");
  check_failure({"spawn", "--max-hp", "0"}, 1, "lasthit: max_hp must be");
  check_failure({"spawn", "--id", "1", "--max-hp", "5"}, 1, "lasthit: id 1 is taken");
  const Listener closed;
  CHECK(contains(run_cli(closed.address(), {{"ping"}}).err, "start a server with"));
}

TEST_CASE_FIXTURE(Cli, "each method has a command that tells people what happened") {
  const std::vector<std::pair<Arguments, std::string>> commands{
      {{"ping"}, call("ping").at("epoch")},
      {{"info"}, "Elite | Boss | Flying"},
      {{"spawn", "--max-hp", "9", "--count", "3"}, "ids: 4-6"},
      {{"despawn", "6", "77"}, "missing: 77"},
      {{"get", "3"}, "Dragon"},
      {{"list", "--after", "2"}, "3 monsters"},
      {{"damage", "2", "50"}, "killed: 2"},
      {{"heal", "1", "7"}, "healed 7 HP"},
      {{"cast", "--count", "3", "--damage", "10"}, "3 targets, dealt 28 HP, killed 2"},
      {{"step", "5"}, "tick 5"},
  };
  for (const auto& command : commands) {
    const std::string text = output({command.first});
    CHECK_MESSAGE(contains(text, command.second), text);
  }
}

TEST_CASE_FIXTURE(Cli, "damage and cast take --pure") {
  spawn(R"([{"id":9,"max_hp":100,"resist":{"all":50}}])");
  CHECK(contains(output({{"damage", "9", "10", "--pure"}}), "dealt 10 HP"));
  CHECK(contains(output({{"cast", "--count", "1", "--ids", "9", "--damage", "10", "--pure"}}),
                 "dealt 10 HP"));
}

TEST_CASE_FIXTURE(Cli, "spawn passes on all eight fields") {
  output({{"spawn", "--id", "9", "--kind", "Imp", "--hp", "2", "--max-hp", "3", "--team", "4",
           "--pos", "-1.5,2", "--flags", "undead | boss", "--respawn", "6"}});
  CHECK(monster(9) == R"({"id":9,"kind":"Imp","hp":2,"max_hp":3,"team":4,"pos":[-1.5,2,0],
    "flags":["Boss","Undead"],"respawn":6})"_json);
}

TEST_CASE_FIXTURE(Cli, "--json and call print the result object alone") {
  const auto json = [&](const Arguments& arguments) { return Json::parse(output({arguments})); };
  CHECK(json({"--json", "lowest", "--count", "2"}) == call("lowest", R"({"count":2})"));
  CHECK(json({"lowest", "--full", "--json"}) == call("lowest", R"({"full":true})"));
  CHECK(json({"--json", "heap"}) == call("heap"));
  CHECK(json({"call", "ping"}) == call("ping"));
  CHECK(json({"call", "get", "{\n\"ids\":[1,8]}"}) == call("get", R"({"ids":[1,8]})"));
}

TEST_CASE_FIXTURE(Cli, "colour appears only on a terminal, and never under NO_COLOR or --json") {
  Launch launch{.arguments = {"lowest"}, .environment = {{"TERM", "xterm"}}};
  const std::string piped = output(launch);
  CHECK(!contains(piped, escape));
  launch.terminal = true;
  CHECK(contains(output(launch), escape));
  CHECK(!contains(output({{"--json", "lowest"}, launch.environment, {}, {}, true}), escape));
  launch.environment["NO_COLOR"] = "1";
  CHECK(output(launch) == piped);
}

TEST_CASE_FIXTURE(Cli, "a kind cannot send control characters to the terminal") {
  spawn(R"([{"id":9,"kind":"a\u001b[2J\nb","max_hp":1}])");
  const std::string text = output({{"get", "9"}});
  CHECK(!contains(text, escape));
  CHECK(lines_of(text).size() == lines_of(output({{"get", "1"}})).size());
}

TEST_CASE_FIXTURE(Cli, "heap draws the live heap sideways, each left child above its parent") {
  spawn(R"([{"max_hp":7},{"max_hp":300}])");
  const Json heap = call("heap").at("heap");
  const auto node = [&](const std::string& lead, size_t index) {
    return lead + heap.at(index).at("hp").dump() + " hp #" + heap.at(index).at("id").dump() + "\n";
  };
  CHECK(output({{"heap"}}) == node("      ┌─", 3) + node("  ┌─", 1) + node("  │   └─", 4) +
                                  node("", 0) + node("  └─", 2) +
                                  "tick 0: 5 monsters in the heap\n");
}

TEST_CASE_FIXTURE(Cli, "a refusal exits 1 with the server's message") {
  check_failure({"spawn", "--id", "1", "--max-hp", "5"}, 1, "-32003");
  check_failure({"--json", "call", "nope"}, 1, "nope");
  check_failure({"call", "damage", R"({"id":1,"amount":-5})"}, 1, "amount");
}

TEST_CASE_FIXTURE(Cli, "--server wins over LASTHIT_SERVER, and an unreachable one exits 1") {
  const Listener deaf;
  check_failure({"--server", deaf.address().text(), "ping"}, 1, deaf.address().text());
  CHECK(run_cli(deaf.address(), {{"--server", server.address().text(), "ping"}}).exit_code == 0);
}

TEST_CASE_FIXTURE(Cli, "bad usage exits 2, names the cause and changes nothing") {
  const Json before = world();
  check_failure({}, 2, "command");
  check_failure({"explode"}, 2, "explode");
  check_failure({"lowest", "--count", "many"}, 2, "--count");
  check_failure({"damage", "1"}, 2, "AMOUNT");
  check_failure({"cast", "--damage", "5"}, 2, "--count");
  check_failure({"cast", "--count", "1", "--damage", "5", "--heal", "5"}, 2, "--heal");
  check_failure({"call", "step", "{oops"}, 2, "JSON");
  check_failure({"--server", "127.0.0.1:port", "ping"}, 2, "port");
  check_failure({"spawn", "--max-hp", "5", "--kind", "Dr\xE4gon"}, 2, "kind is not UTF-8");
  check_failure({"health", "--epoch", "\xE4"}, 2, "epoch is not UTF-8");
  CHECK(world() == before);
}

TEST_CASE_FIXTURE(Cli, "a command's help has its request's members, with their defaults") {
  const std::string help = output({{"lowest", "--help"}});
  for (const char* part : {"--not-flags NAMES", "--team N,...", "--near X,Y[,Z]", "hp|percent",
                           "How many monsters (default 100)"}) {
    CHECK_MESSAGE(contains(help, part), help);
  }
  CHECK(contains(output({{"spawn", "--help"}}), "--max-hp N REQUIRED"));
}

TEST_CASE_FIXTURE(Cli, "--help has examples, and --version is the server's") {
  CHECK(contains(output({{"--help"}}), "lasthit lowest"));
  CHECK(contains(output({{"cast", "--help"}}), "lasthit cast --count"));
  CHECK(contains(output({{"--version"}}), call("info").at("version").get<std::string>()));
}

}  // namespace
}  // namespace lasthit::test
