// World files, between the C library and the server.
#include <doctest/doctest.h>

#include <fstream>

#include "tests/library/embedded.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/worlds.hpp"

namespace lasthit::test {
namespace {

Embedded short_match() {
  Embedded world(R"({"record":true,"player":4,"flags":["Cursed"]})");
  world.call("script.set", {{"source",
                             "return {strike = function(id, player) world.damage{"
                             "id = id, amount = math.random(9), source = player} "
                             "return player end}"}});
  world.call("spawn", crowd(3, {{"max_hp", 50}, {"flags", "Cursed"}}));
  world.call("step");
  CHECK(world.call("call", {{"name", "strike"}, {"args", 1}})["value"] == 4);
  const std::uint64_t id = 2;
  const std::int64_t amount = 7;
  CHECK(lasthit_damage(world.get(), &id, &amount, 1, LASTHIT_NO_SOURCE, nullptr) == 0);
  world.call("step", {{"ticks", 2}});
  return world;
}

TEST_CASE("a match goes from the library to a server, and back") {
  const Embedded world = short_match();
  const TempFolder folder;
  const std::string there = folder.path() / "there";
  const std::string back = folder.path() / "back";
  std::ofstream(there) << world.save();

  const Server server;
  REQUIRE(run_cli(server.address(), {{"world", "import", there, "match"}}).exit_code == 0);
  Peer peer = peer_in(server, "match");
  CHECK(peer.call("digest") == world.call("digest"));
  peer.call("cast", {{"count", 2}, {"damage", 5}});
  REQUIRE(run_cli(server.address(), {{"world", "export", "match", back}}).exit_code == 0);
  std::stringstream file;
  file << std::ifstream(back).rdbuf();
  CHECK(Embedded(nullptr, file.str()).call("digest") == peer.call("digest"));
}

TEST_CASE("a file of a running world opens on the manual clock, and continues its history") {
  const Server server;
  Peer(server.address()).call("worlds.create", {{"name", "match"}, {"tick_rate", 20}});
  const Embedded world(nullptr, run_cli(server.address(), {{"world", "export", "match", "-"}}).out);
  const Json info = world.call("info");
  CHECK(info["tick_rate"] == 0);
  CHECK(info["starts"][0] == peer_in(server, "match").call("info")["starts"][0]);
  CHECK(world.call("step")["tick"] == info["tick"].get<int>() + 1);
}

TEST_CASE("a recorded match replays, and a replay takes no hit") {
  const Embedded world = short_match();
  const Embedded replay(R"({"replay":true})", world.save());
  const std::uint64_t id = 1;
  const std::int64_t amount = 1;
  CHECK(lasthit_damage(replay.get(), &id, &amount, 1, 0, nullptr) == -32006);
  replay.call("step", {{"ticks", 3}});
  CHECK(replay.call("digest") == world.call("digest"));
}

TEST_CASE("a file that is cut short or has any byte changed does not open") {
  const std::string file = short_match().save();
  for (size_t at = 1; at < file.size(); ++at) {
    std::string changed = file;
    changed[at] = static_cast<char>(changed[at] ^ 0x10);
    CAPTURE(at);
    CHECK(lasthit_open(nullptr, changed.data(), changed.size()) == nullptr);
    CHECK(lasthit_open(nullptr, file.data(), at) == nullptr);
  }
  CHECK(std::string_view(lasthit_error()).find("file") != std::string_view::npos);
}

}  // namespace
}  // namespace lasthit::test
