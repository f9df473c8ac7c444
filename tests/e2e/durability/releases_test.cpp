// What each release has stored, in tests/fixtures, opens whole in this one.
#include "tests/model/covers.hpp"
#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

// tests/fixtures/requests.jsonl has the requests that made each folder. Its server had --flags
// Stunned,Burning, was killed after the save, came back with --flags Wet, and was killed again.
void check_fixture(const DataFolder& data) {
  Connected game(data.launch());
  check_members(game.call("info"), R"({"tick":10,"last_death":2,"monsters":3,"waiting":1,
      "flags":["Elite","Boss","Flying","Undead","Invulnerable","Stunned","Burning","Wet"]})");
  check_members(game.world(), R"({"monsters":[
      {"id":1,"kind":"Dragon","hp":9999999875,"max_hp":10000000000,"team":3,"pos":[1.5,-2,0.1],
       "flags":["Boss","Stunned"],"respawn":0},
      {"id":2,"kind":"Imp","hp":0,"max_hp":20,"team":1,"pos":[4,5,0],"flags":[],"respawn":50},
      {"id":3,"kind":"Troll","hp":236,"max_hp":400,"team":9,"pos":[7,8,9],
       "flags":["Burning","Wet"],"respawn":6},
      {"id":78,"kind":"Wisp","hp":43,"max_hp":60,"team":2,"pos":[-1,-2,-3],
       "flags":["Flying"],"respawn":8}]})");
  check_members(game.call("deaths"), R"({"deaths":[
      {"seq":1,"tick":4,"id":2,"kind":"Imp","team":1,"pos":[4,5,0],"source":11,"overkill":5},
      {"seq":2,"tick":6,"id":79,"kind":"Rat","team":0,"pos":[0,0,0],"source":12,"overkill":1}]})");
  check_members(game.call("effect.list", R"({"id":1})"), R"({"effects":[
      {"name":"Poison","source":7,"damage":10,"every":3,"times":2,"next":12}]})");
  check_members(game.call("effect.list", R"({"id":3})"), R"({"effects":[
      {"name":"Regrowth","source":null,"heal":3,"every":2,"times":null,"next":12}]})");
  check_members(game.call("effect.list", R"({"id":78})"), R"({"effects":[
      {"name":"Curse","source":13,"damage":1,"every":100,"times":1,"next":106}]})");
  CHECK(game.code("step", R"({"once":["before",41]})") == -32004);
  CHECK(game.code("step", R"({"once":["after",2]})") == -32004);
  CHECK(game.spawn(R"([{"max_hp":1}])").at(0) == Json(81));
  check_members(game.call("step", R"({"ticks":43,"once":["before",42]})"), R"({"tick":53})");
  check_members(game.call("info"), R"({"waiting":1})");
  game.call("step", R"({"once":["after",3]})");
  check_members(game.monster(2), R"({"hp":20})");
}

/// Calls check(copy) with the fixture as it is, and with only its older snapshot to start from.
void from_each_snapshot(const std::string& fixture, auto check) {
  for (const bool from_older_snapshot : {false, true}) {
    INFO(fixture, from_older_snapshot ? ", from the snapshot before" : "");
    const DataFolder data;
    std::filesystem::copy(LASTHIT_FIXTURES_DIR "/" + fixture, data.path());
    if (from_older_snapshot) std::filesystem::remove(data.path() / data.newest(".bin"));
    check(data);
  }
}

TEST_CASE("a folder of each format opens with all that it held") {
  for (const char* format : {"format-1", "format-2"}) from_each_snapshot(format, check_fixture);
}

const std::string fixture_token = "fixture";

/// Asks the questions of a file of tests/fixtures/make.mjs, which has that release's answers too.
void check_answers(const Server& server, const std::string& name) {
  Peer peer(server.address());
  peer.call("ping", {{"token", fixture_token}});
  std::ifstream answers(LASTHIT_FIXTURES_DIR "/" + name + ".jsonl");
  REQUIRE(answers);
  for (std::string line; std::getline(answers, line);) {
    const Json known = Json::parse(line);
    if (known.at("params").contains("token")) peer = Peer(server.address());
    Json reply = peer.exchange(request(known.at("method"), known.at("params").dump()));
    // A death that is replayed gets a record of today's, which has more members.
    if (name == "release-0.2" && known["method"] == "deaths") {
      for (Json& death : reply["result"]["deaths"]) death.erase("score");
    }
    if (known["method"] == "worlds.list") {
      for (Json& world : reply["result"]["worlds"]) {
        for (const char* unsteady : {"thread", "bytes", "connections"}) world.erase(unsteady);
      }
    }
    REQUIRE_MESSAGE(model::covers(reply, known.at("reply")), line, "\n", reply.dump());
  }
}

TEST_CASE("a folder that uses every stored member answers as it did in its own release") {
  for (const std::string release : {"release-0.2", "release-0.3"}) {
    from_each_snapshot(release, [&](const DataFolder& data) {
      Launch launch = data.launch();
      launch.environment["LASTHIT_TOKEN"] = fixture_token;
      // The answers come after the old journal has been replayed twice, and saved anew.
      Server first(launch);
      crash(first);
      Server(launch).stop(SIGTERM);
      check_answers(Server(launch), release);
    });
  }
}

TEST_CASE("a world's file that uses every stored member answers as it did in its own release") {
  const Server server(empty_world());
  const std::string file = LASTHIT_FIXTURES_DIR "/export-0.3/match.world";
  for (const Arguments& words : {Arguments{"world", "import", file, "match"},
                                 Arguments{"world", "import", file, "again", "--replay"}})
    REQUIRE(run_cli(server.address(), {words}).exit_code == 0);
  check_answers(server, "export-0.3");
}

/// A folder of format 1, whose server then moved monster 1 in tick 10 and twice in tick 11.
struct Upgraded {
  Upgraded() {
    std::filesystem::copy(LASTHIT_FIXTURES_DIR "/format-1", data.path());
    const DataFolder::Files old = data.files();
    Connected game(data.launch());
    game.call("move", R"({"moves":[[1,10,0]]})");
    game.call("step");
    end_of_step = data.read(new_journal).size();
    game.call("move", R"({"moves":[[1,11,0]]})");
    game.call("move", R"({"moves":[[1,12,0]]})");
    crash(game.server);
    for (const auto& [name, bytes] : old) CHECK(data.read(name) == bytes);
  }

  Json x(const Arguments& flags = {}) const {
    return Connected(data.launch(flags)).monster(1).at("pos").at(0);
  }

  const std::string new_journal = "journal-0000000003.log";
  DataFolder data;
  std::size_t end_of_step = 0;
};

TEST_CASE_FIXTURE(Upgraded, "a folder of format 1 goes on in a new journal of today's format") {
  CHECK(data.read(new_journal).at(8) == 3);
  CHECK(data.run({"--check"}).exit_code == 0);
  CHECK(x({"--replay-to", "9"}) == 1.5);
  CHECK(x({"--replay-to", "10"}) == 10);
  CHECK(x() == 12);
  CHECK(data.read(data.newest(".bin")).at(8) == 3);
  CHECK(x() == 12);
}

TEST_CASE_FIXTURE(Upgraded, "--repair works on a folder of both formats") {
  std::string bytes = data.read(new_journal);
  bytes.at(end_of_step + 1) ^= 1;
  data.write(new_journal, bytes);
  CHECK(data.run({"--check"}).exit_code == 1);
  CHECK(data.run({"--repair"}).exit_code == 0);
  CHECK(x() == 10);
}

}  // namespace
}  // namespace lasthit::test
