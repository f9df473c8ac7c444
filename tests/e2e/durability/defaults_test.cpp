// What a server does with a data folder when no flag says more.
#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

struct Defaults {
  Launch launch(Arguments more = {}) const {
    more.insert(more.end(), {"--data-dir", data.path()});
    return {more};
  }
  Json tick_rate(const Arguments& flags = {}) const {
    return Connected(launch(flags)).call("info").at("tick_rate");
  }

  DataFolder data;
};

TEST_CASE_FIXTURE(Defaults, "a new folder holds an empty world, and the log says that it is new") {
  Connected game(launch());
  check_members(game.call("info"), R"({"monsters":0,"tick_rate":60})");
  CHECK(contains(game.server.stop(SIGTERM).err, "new world"));
  CHECK(!contains(Server(launch()).stop(SIGTERM).err, "new world"));
}

TEST_CASE_FIXTURE(Defaults, "a server says so if it stores nothing") {
  CHECK(contains(Server().stop(SIGTERM).err, "storing nothing"));
  CHECK(!contains(Server(launch()).stop(SIGTERM).err, "storing nothing"));
}

TEST_CASE_FIXTURE(Defaults, "a world keeps its tick rate until the flag changes it") {
  Connected game(launch({"--tick-rate", "10"}));
  game.spawn(R"([{"max_hp":1}])");
  crash(game.server);
  CHECK(tick_rate() == 10);
  CHECK(tick_rate() == 10);
  CHECK(contains(Server(launch({"--tick-rate", "0"})).stop(SIGTERM).err, "from 10 to 0"));
  CHECK(Connected(launch()).code("step") == 0);
}

TEST_CASE_FIXTURE(Defaults, "a world that has no tick rate stored runs at 60") {
  std::filesystem::copy(LASTHIT_FIXTURES_DIR "/format-2", data.path());
  CHECK(tick_rate() == 60);
}

TEST_CASE_FIXTURE(Defaults, "above the highest id, default ids are free ones, the same each time") {
  const auto spawn_some = [](Connected& game) {
    game.spawn(R"([{"id":9007199254740991,"max_hp":1}])");
    Json ids = game.spawn(R"([{"max_hp":1},{"max_hp":1}])");
    ids.push_back(game.spawn(R"([{"max_hp":1}])").at(0));
    return ids;
  };
  Connected game(data.launch());
  Connected twin;
  CHECK(spawn_some(game) == spawn_some(twin));
  crash(game.server);
  CHECK(Connected(data.launch()).world() == twin.world());
  check_members(twin.call("info"), R"({"monsters":4})");
}

}  // namespace
}  // namespace lasthit::test
