// Many worlds in one data folder, on real threads.
#include "tests/support/worlds.hpp"

#include <future>

#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

/// Each world's settings and digest.
Json all_worlds_of(Connected& game) {
  Json all = game.call("worlds.list")["worlds"];
  for (Json& world : all) {
    world["digest"] = peer_in(game.server, world["name"]).call("digest");
    for (const char* name : {"thread", "connections", "bytes"}) world.erase(name);
  }
  return all;
}

TEST_CASE("every world comes back after a kill or a stop, on any number of threads") {
  const DataFolder folder;
  Json expected;
  for (int life = 1; life <= 4; ++life) {
    Connected game(folder.launch({"--threads", std::to_string(life)}));
    if (life > 1) CHECK(all_worlds_of(game) == expected);
    const std::string name = "w" + std::to_string(life);
    game.peer.call("worlds.create", {{"name", name}, {"record", true}});
    Peer inside = peer_in(game.server, name);
    inside.call("spawn", crowd(life == 2 ? 40'000 : 10));  // That one is large enough for a fork.
    inside.call("step", {{"ticks", life}});
    if (life == 2) CHECK(inside.call("save")["saved_tick"] == Json(2));
    inside.call("damage", {{"id", 1}, {"amount", life}});
    game.peer.call("worlds.create", {{"name", "copy-" + name}, {"from", name}});
    game.peer.call("worlds.lock", {{"name", "copy-" + name}});
    if (life == 1)
      game.peer.call("worlds.import",
                     file_of(inside, name, {{"name", "replay"}, {"replay", true}}));
    if (life == 2) peer_in(game.server, "replay").call("step");
    if (life == 3) game.call("worlds.drop", R"({"name":"copy-w1"})");
    expected = all_worlds_of(game);
    game.server.stop(life == 3 ? SIGTERM : SIGKILL);
  }
  CHECK(contains(folder.run({"--check"}).out, "8 worlds"));
}

TEST_CASE("--repair falls back on the snapshot before a damaged one, and every world is whole") {
  const DataFolder folder;
  Connected game(folder.launch({"--threads", "2"}));
  game.call("worlds.create", R"({"name":"a"})");
  Peer inside = peer_in(game.server, "a");
  for (int round = 0; round < 2; ++round) {
    inside.call("spawn", crowd(5));
    game.call("save");
  }
  inside.call("spawn", crowd(5));
  const Json expected = all_worlds_of(game);
  crash(game.server);
  const std::string newest = folder.newest(".bin");
  folder.write(newest, folder.read(newest).substr(0, 150));
  CHECK(folder.run({"--check"}).exit_code == 1);
  CHECK(folder.run({"--repair"}).exit_code == 0);
  Connected again(folder.launch());
  CHECK(all_worlds_of(again) == expected);
}

TEST_CASE("uses, writes, copies, drops and snapshots race, and no acknowledged write is lost") {
  const DataFolder folder;
  Connected game(folder.launch({"--threads", "3"}));
  for (const char* name : {"a", "b", "c"})
    game.peer.call("worlds.create", {{"name", name}, {"tick_rate", 200}});
  constexpr int rounds = 60;
  const auto wander = [&] {
    Peer peer(game.server.address());
    for (int round = 0; round < rounds; ++round) {
      for (const char* name : {"a", "passing", "b", "default", "c"}) {
        peer.send_line(request("use", Json{{"world", name}}.dump()) + "\n" + request("subscribe") +
                       "\n" + request("spawn", crowd(1).dump(), "2"));
        while (peer.read().value("id", 0) != 2) {
        }
      }
    }
  };
  const auto churn = [&] {
    Peer peer(game.server.address());
    for (int round = 0; round < rounds; ++round) {
      peer.call("worlds.create", {{"name", "passing"}, {"from", "a"}});
      peer.call("worlds.export", {{"name", "b"}});
      peer.call("worlds.drop", {{"name", "passing"}});
    }
  };
  std::array tasks{std::async(std::launch::async, wander), std::async(std::launch::async, wander),
                   std::async(std::launch::async, churn)};
  for (int round = 0; round < rounds / 3; ++round) game.call("save");
  for (auto& task : tasks) task.get();
  crash(game.server);
  Connected again(folder.launch());
  CHECK(column(again.call("worlds.list")["worlds"], "monsters") ==
        Json(Json::array_t(4, 2 * rounds)));
}

TEST_CASE("a kill takes back neither a listed tick nor a replay's step with once") {
  const DataFolder folder;
  const Json step{{"once", {"viewer", 1}}};
  Json listed;
  {
    Connected game(folder.launch({}));
    game.peer.call("worlds.create", {{"name", "match"}, {"record", true}});
    peer_in(game.server, "match").call("step", {{"ticks", 9}});
    game.peer.call("worlds.import",
                   file_of(game.peer, "match", {{"name", "replay"}, {"replay", true}}));
    peer_in(game.server, "replay").call("step", step);
    game.peer.call("worlds.create", {{"name", "idle"}, {"tick_rate", 200}});
    REQUIRE(wait_until([&] { return (listed = summary_of(game.peer, "idle")["tick"]) > 100; }));
    crash(game.server);
  }
  Connected game(folder.launch({}));
  CHECK(summary_of(game.peer, "idle")["tick"] >= listed);
  CHECK(peer_in(game.server, "replay").call("step", step)["tick"] == Json(1));
}

}  // namespace
}  // namespace lasthit::test
