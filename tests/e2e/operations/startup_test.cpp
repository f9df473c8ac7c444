// The server's flags, its start and its stop.
#include <csignal>
#include <set>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

/// A port that is taken, so that a server which wrongly accepts its flags still cannot listen.
struct TakenPort {
  TakenPort() { holder.listen(); }

  Outcome run(Launch launch) const {
    launch.environment.emplace("LASTHIT_PORT", port);
    return run_server(launch);
  }

  Listener holder;
  std::string port = std::to_string(holder.address().port);
};

Json generated(const Launch& launch) { return Connected(launch).world().at("monsters"); }

TEST_CASE("by default 10,000 monsters live on loopback, at 60 ticks a second") {
  Connected game(Launch{});
  check_members(game.call("info"), R"({"monsters":10000,"tick_rate":60,"k":100})");
  CHECK(game.server.address().host == "127.0.0.1");
  CHECK(contains(game.server.process().err(), "--monsters 0"));
}

TEST_CASE("a generated world is mixed, has ids 1 to N, respawns, and can be hurt") {
  const Json monsters = generated({{"--monsters", "500"}});
  REQUIRE(monsters.size() == 500);
  int id = 0;
  for (const Json& monster : monsters) {
    CHECK(monster.at("id") == ++id);
    CHECK(monster.at("respawn") == 300);
    CHECK(monster.at("hp") <= monster.at("max_hp"));
    CHECK(!contains(monster.at("flags").dump(), "Invulnerable"));
  }
  for (const char* field : {"kind", "team", "flags", "pos", "hp"}) {
    CHECK(column(monsters, field).get<std::set<Json>>().size() > 1);
  }
}

TEST_CASE("the seed decides the world") {
  const Json second = generated({{"--monsters", "50", "--seed", "2"}});
  CHECK(second == generated({{"--monsters", "50"}, {{"LASTHIT_SEED", "2"}}}));
  const Json first = generated({{"--monsters", "50", "--seed", "1"}});
  CHECK(first == generated({{"--monsters", "50"}}));
  CHECK(first != second);
}

TEST_CASE("the environment sets what no flag does, and an empty variable is unset") {
  Connected game({.arguments = {"--monsters", "3"},
                  .environment = {{"LASTHIT_MONSTERS", "8"},
                                  {"LASTHIT_PORT", "not read"},
                                  {"LASTHIT_BIND", "127.0.0.2"},
                                  {"LASTHIT_TICK_RATE", "0.5"},
                                  {"LASTHIT_MAX_MONSTERS", "3"},
                                  {"LASTHIT_K", ""}}});
  check_members(game.call("info"), R"({"monsters":3,"tick_rate":0.5,"k":100})");
  CHECK(game.server.address().host == "127.0.0.2");
  CHECK(game.code("spawn", R"({"monsters":[{"max_hp":1}]})") == -32002);
}

TEST_CASE("a running clock brings the dead back by itself, and refuses step") {
  Connected game({{"--monsters", "0", "--tick-rate", "1000"}});
  game.spawn(R"([{"max_hp":1,"respawn":20}])");
  const int death = game.call("damage", R"({"id":1,"amount":1})").at("tick");
  CHECK(wait_until([&] {
    const Json info = game.call("info");
    const bool due = info.at("tick") >= death + 20;
    REQUIRE(info.at("monsters") == (due ? 1 : 0));
    return due;
  }));
  CHECK(game.code("step") == -32003);
  CHECK(game.code("step", R"({"ticks":0})") == -32602);
}

TEST_CASE("--max-monsters counts those that wait, and a spawn past it adds none") {
  Connected game(empty_world({"--max-monsters", "2"}));
  game.spawn(R"([{"max_hp":1,"respawn":5}])");
  game.call("damage", R"({"id":1,"amount":1})");
  CHECK(game.code("spawn", R"({"monsters":[{"max_hp":1},{"max_hp":1}]})") == -32002);
  CHECK(game.spawn(R"([{"max_hp":1}])") == "[2]"_json);
  CHECK(game.code("spawn", R"({"monsters":[{"id":1,"max_hp":1}]})") == -32003);
}

TEST_CASE("--monsters above --max-monsters exits 2") {
  const Outcome outcome = run_server({{"--port", "0", "--monsters", "3", "--max-monsters", "2"}});
  CHECK(outcome.exit_code == 2);
  CHECK(contains(outcome.err, "--max-monsters"));
}

TEST_CASE("a quiet log level still announces the address, and little else") {
  Server usual({{"--monsters", "5"}});
  Server quiet({{"--monsters", "5", "--log-level", "error"}});
  CHECK(lines_of(usual.stop(SIGTERM).err).size() > 1);
  CHECK(lines_of(quiet.stop(SIGTERM).err).size() == 1);
}

TEST_CASE_FIXTURE(TakenPort, "a bad value exits 2 and is named, as a flag or as a variable") {
  struct Setting {
    std::string flag;
    std::string variable;
    Arguments bad_values;
  };
  const std::vector<Setting> settings{
      {"port", "PORT", {"65536", "-1", "http"}},
      {"monsters", "MONSTERS", {"-1", "1.5"}},
      {"seed", "SEED", {"x"}},
      {"k", "K", {"0", "10001"}},
      {"tick-rate", "TICK_RATE", {"-1", "1001", "nan"}},
      {"max-monsters", "MAX_MONSTERS", {"-1", "many"}},
      {"log-level", "LOG_LEVEL", {"loud"}},
      {"bind", "BIND", {"127.0.0.1:80"}},
  };
  for (const Setting& setting : settings) {
    const std::string variable = "LASTHIT_" + setting.variable;
    for (const std::string& value : setting.bad_values) {
      for (const Outcome& outcome :
           {run({{"--" + setting.flag, value}}), run({.environment = {{variable, value}}})}) {
        INFO(setting.flag, " ", value, ": ", outcome.err);
        CHECK(outcome.exit_code == 2);
        CHECK((contains(outcome.err, "--" + setting.flag) || contains(outcome.err, variable)));
      }
    }
  }
  CHECK(run({{"--colour"}}).exit_code == 2);
}

TEST_CASE_FIXTURE(TakenPort, "a port in use gets one plain line and exit code 1") {
  const Outcome outcome = run({});
  INFO(outcome.err);
  CHECK(outcome.exit_code == 1);
  CHECK(lines_of(outcome.err).size() == 1);
  CHECK(contains(outcome.err, port));
  CHECK(contains(outcome.err, "in use"));
}

TEST_CASE_FIXTURE(TakenPort, "an address beyond loopback is tried only with --no-auth") {
  const Arguments everywhere{"--bind", "0.0.0.0"};
  for (const Outcome& refused :
       {run({everywhere}), run({everywhere, {{"LASTHIT_NO_AUTH", "0"}}})}) {
    CHECK(refused.exit_code == 2);
    CHECK(contains(refused.err, "--no-auth"));
  }
  CHECK(contains(run({{"--bind", "0.0.0.0", "--no-auth"}}).err, "in use"));
  CHECK(contains(run({everywhere, {{"LASTHIT_NO_AUTH", "1"}}}).err, "in use"));
}

TEST_CASE_FIXTURE(TakenPort, "--help and --version print and exit 0") {
  const Outcome help = run({{"--help"}});
  CHECK(help.exit_code == 0);
  CHECK(contains(help.out, "--tick-rate"));
  const Outcome version = run({{"--version"}});
  CHECK(version.exit_code == 0);
  CHECK(contains(version.out, Connected().call("info").at("version").get<std::string>()));
}

TEST_CASE("SIGTERM, SIGINT and SIGHUP close the connections and exit 0") {
  std::signal(SIGHUP, SIG_DFL);  // The tests may run under nohup.
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    Connected game({{"--monsters", "5"}});
    game.call("ping");
    CHECK(game.server.stop(signal).exit_code == 0);
    CHECK(game.peer.at_end());
  }
}

TEST_CASE("each start has a new epoch") {
  const Json first = Connected().call("ping").at("epoch");
  CHECK(first.is_string());
  CHECK(first != Connected().call("ping").at("epoch"));
}

}  // namespace
}  // namespace lasthit::test
