// What a real server makes of a folder that is torn, damaged, taken or old; and replay.
#include "tests/support/data_folder.hpp"

#include <array>

#include "tests/model/covers.hpp"

namespace lasthit::test {
namespace {

const char* const journal = "journal-0000000001.log";

/// The folder of a killed server. Monster 1 had 100 HP, and lost 10 in each of ticks 1 to 3.
struct Killed {
  Killed() {
    Connected game(data.launch());
    game.spawn(R"([{"max_hp":100}])");
    for (std::size_t& end : end_of_hit) {
      game.call("step");
      game.call("damage", R"({"id":1,"amount":10})");
      end = data.read(journal).size();
    }
    crash(game.server);
  }

  int hp(const Arguments& flags = {}) const {
    return Connected(data.launch(flags)).monster(1).at("hp");
  }
  void flip(const std::string& name, std::size_t offset) const {
    std::string bytes = data.read(name);
    bytes.at(offset) = static_cast<char>(~bytes.at(offset));
    data.write(name, bytes);
  }
  /// Runs a server that must refuse the folder and leave it alone. Returns all that it printed.
  std::string refusal(const Arguments& flags = {}, int exit_code = 1) const {
    const DataFolder::Files before = data.files();
    const Outcome outcome = data.run(flags);
    CHECK_MESSAGE(outcome.exit_code == exit_code, outcome.err);
    CHECK(data.files() == before);
    return outcome.out + outcome.err;
  }

  DataFolder data;
  std::array<std::size_t, 3> end_of_hit{};
};

TEST_CASE_FIXTURE(Killed, "a tail of zeros is set aside and logged, and nothing is lost") {
  const std::string zeros(4096, '\0');
  data.write(journal, data.read(journal) + zeros);
  Connected game(data.launch());
  check_members(game.monster(1), R"({"hp":70})");
  CHECK(data.read(data.newest(".aside")) == zeros);
  CHECK(contains(game.server.process().err(), journal));
}

TEST_CASE_FIXTURE(Killed, "a torn record is cut off, and later writes survive") {
  data.write(journal, data.read(journal).substr(0, end_of_hit[2] - 3));
  Connected game(data.launch());
  check_members(game.monster(1), R"({"hp":80})");
  game.call("damage", R"({"id":1,"amount":1})");
  crash(game.server);
  CHECK(hp() == 79);
}

TEST_CASE_FIXTURE(Killed, "damage inside a journal is refused, with its file and offset") {
  flip(journal, end_of_hit[0]);
  for (const std::string& text : {refusal(), refusal({"--check"})}) {
    INFO(text);
    CHECK(contains(text, journal));
    CHECK(contains(text, "offset " + std::to_string(end_of_hit[0])));
  }
}

TEST_CASE_FIXTURE(Killed, "a damaged snapshot is refused, and repaired from the one before") {
  CHECK(hp() == 70);
  const std::string snapshot = data.newest(".bin");
  flip(snapshot, data.read(snapshot).size() / 2);
  CHECK(contains(refusal(), snapshot));
  CHECK(data.run({"--repair"}).exit_code == 0);
  CHECK(hp() == 70);
}

TEST_CASE_FIXTURE(Killed, "a second server and a repair are refused while the first goes on") {
  Connected first(data.launch());
  CHECK(contains(refusal(), data.path().string()));
  CHECK(contains(refusal({"--repair"}), data.path().string()));
  CHECK(first.code("save") == 0);
}

TEST_CASE_FIXTURE(Killed, "--check passes a torn tail, and changes nothing") {
  data.write(journal, data.read(journal) + "torn");
  const DataFolder::Files before = data.files();
  const Outcome outcome = data.run({"--check"});
  CHECK(outcome.exit_code == 0);
  CHECK_MESSAGE(contains(outcome.out, journal), outcome.out);
  CHECK(data.files() == before);
}

TEST_CASE_FIXTURE(Killed, "--repair keeps the history before the damage, and sets the rest aside") {
  flip(journal, end_of_hit[0]);
  const std::string rest = data.read(journal).substr(end_of_hit[0]);
  const Outcome outcome = data.run({"--check", "--repair"});
  CHECK(outcome.exit_code == 0);
  CHECK_MESSAGE(contains(outcome.out, ".aside"), outcome.out);
  CHECK(data.read(data.newest(".aside")) == rest);
  CHECK(data.run({"--check"}).exit_code == 0);
  CHECK(hp() == 90);
}

TEST_CASE_FIXTURE(Killed, "a snapshot copied by itself is a backup, which --repair makes ready") {
  Connected game(data.launch());
  game.call("save");
  const DataFolder backup;
  backup.write(data.newest(".bin"), data.read(data.newest(".bin")));
  CHECK(backup.run({"--repair"}).exit_code == 0);
  CHECK(Connected(backup.launch()).call("digest") == game.call("digest"));
}

TEST_CASE_FIXTURE(Killed, "--replay-to serves each past tick, plays on, and takes no write") {
  const DataFolder::Files before = data.files();
  for (int start = 0; start <= 3; ++start) {
    Connected past(
        {.arguments = {"--data-dir", data.path(), "--replay-to", std::to_string(start)}});
    CHECK(past.code("damage", R"({"id":1,"amount":1})") == -32006);
    CHECK(past.code("save") == -32003);
    for (int tick = start; tick <= 3; ++tick) {
      CHECK(past.monster(1).at("hp") == Json(100 - 10 * tick));
      CHECK(past.code("step") == (tick < 3 ? 0 : -32003));
    }
  }
  CHECK(data.files() == before);
}

TEST_CASE_FIXTURE(Killed, "--replay-to names the range of ticks that it can serve") {
  const std::string text = refusal({"--replay-to", "4"}, 1);
  CHECK_MESSAGE(contains(text, "0 to 3"), text);
}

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

TEST_CASE("a folder of each format opens with all that it held") {
  for (const std::string format : {"format-1", "format-2"}) {
    for (const bool from_older_snapshot : {false, true}) {
      INFO(format, from_older_snapshot ? ", from the snapshot before" : "");
      const DataFolder data;
      std::filesystem::copy(LASTHIT_FIXTURES_DIR "/" + format, data.path());
      if (from_older_snapshot) std::filesystem::remove(data.path() / data.newest(".bin"));
      check_fixture(data);
    }
  }
}

// tests/fixtures/make.mjs made the folder, and wrote down what that release answered about it.
TEST_CASE("a folder that uses every stored member answers as it did in its own release") {
  for (const bool from_older_snapshot : {false, true}) {
    const DataFolder data;
    std::filesystem::copy(LASTHIT_FIXTURES_DIR "/release-0.2", data.path());
    if (from_older_snapshot) std::filesystem::remove(data.path() / data.newest(".bin"));
    // The answers come after the old journal has been replayed twice, and saved in a new format.
    Server first(data.launch());
    crash(first);
    Server(data.launch()).stop(SIGTERM);
    Connected game(data.launch());
    std::ifstream answers(LASTHIT_FIXTURES_DIR "/release-0.2.jsonl");
    REQUIRE(answers);
    for (std::string line; std::getline(answers, line);) {
      const Json known = Json::parse(line);
      Json reply = game.peer.exchange(request(known.at("method"), known.at("params").dump()));
      // A death that is replayed gets a record of today's, which has more members.
      if (known["method"] == "deaths") {
        for (Json& death : reply["result"]["deaths"]) death.erase("score");
      }
      REQUIRE_MESSAGE(model::covers(reply, known.at("reply")), line, "\n", reply.dump());
    }
  }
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
