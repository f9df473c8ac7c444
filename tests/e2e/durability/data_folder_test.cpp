// What a real server makes of a folder that is torn, damaged or taken; and replay.
#include "tests/support/data_folder.hpp"

#include <array>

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

}  // namespace
}  // namespace lasthit::test
