// The server's resident memory. A sanitizer has its own allocator, so these do not run under one.
#include <numeric>

#include "tests/support/http.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("equal effects share their description, and shields that have gone take no memory") {
  Connected game({{"--monsters", "100000", "--tick-rate", "0"}});
  const auto resident = [&] { return 1'024 * game.server.process().resident_kibibytes(); };
  const auto add = [&](int first, int count, const std::string& effect, int source = 0) {
    std::vector<int> ids(static_cast<size_t>(count));
    std::iota(ids.begin(), ids.end(), first);
    game.peer.call("effect.add",
                   {{"ids", ids}, {"effect", Json::parse(effect)}, {"source", source}});
  };
  std::int64_t before = resident();
  for (int first = 1; first < 100'000; first += 1'000)
    add(first, 1'000,
        R"({"name":"Blessing of the Marsh","resist":{"fire":20,"ice":20,"all":5},"lasts":999})");
  CHECK(resident() - before < 200 * 100'000);

  before = resident();
  for (int first = 1; first < 2'000; first += 100) {
    for (int source = 0; source < 256; ++source)
      add(first, 100, R"({"name":"Ward","absorb":1,"lasts":1})", source);
    game.call("step");
  }
  CHECK(resident() - before < 12'000'000);
}

TEST_CASE_FIXTURE(Watched, "memory returns when greedy clients leave") {
  spawn(array_of(10'000, R"({"max_hp":9})"));
  const std::int64_t before = server.process().resident_kibibytes();
  {
    std::vector<Peer> greedy;
    greedy.reserve(404);
    for (int i = 0; i < 400; ++i) {
      greedy.emplace_back(server.address()).send(std::string(60'000, ' '));
    }
    for (int i = 0; i < 4; ++i) {
      Peer& stalled = greedy.emplace_back(server.address());
      for (int page = 0; page < 60; ++page) {
        stalled.send_line(request("list", R"({"count":10000})"));
      }
    }
    REQUIRE(wait_until([&] { return metric("buffer_bytes") > 80 * mebibyte; }));
    CHECK(server.process().resident_kibibytes() > before + 64 * 1'024);
  }
  CHECK(wait_until([&] { return server.process().resident_kibibytes() < before + 4 * 1'024; }));
  CHECK(wait_until([&] { return metric("buffer_bytes") == 0; }));
}

TEST_CASE_FIXTURE(Connected, "memory stays flat through spawns, kills and ever new kinds") {
  int spawned = 0;
  const auto churn = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      std::string monsters;
      for (int i = 0; i < 10'000; ++i) {
        monsters +=
            R"(,{"max_hp":1,"kind":"a kind of its own, )" + std::to_string(++spawned) + "\"}";
      }
      peer.send_line(request("spawn", R"({"monsters":[)" + monsters.substr(1) + "]}"));
      peer.send_line(request("cast", R"({"count":10000,"damage":1})"));
      for (int reply = 0; reply < 2; ++reply) REQUIRE(contains(peer.read_line(), "\"result\""));
    }
  };
  churn(30);  // Fills the log of deaths.
  const std::int64_t full = server.process().resident_kibibytes();
  churn(120);
  CHECK(call("info").at("last_death") == spawned);
  Peer(server.address()).call("ping");  // A hang-up has freed memory given back to the system.
  // Four bytes lost with each of these monsters would be more.
  CHECK(wait_until([&] { return server.process().resident_kibibytes() < full + 4 * 1'024; }));
}

TEST_CASE("a get whose reply would be too long is refused before it is built") {
  Json flags;
  std::string names;
  for (int i = 100; i < 127; ++i) {
    flags.push_back(std::string(29, 'F') + std::to_string(i));
    names += (names.empty() ? "" : ",") + flags.back().get<std::string>();
  }
  Launch launch = empty_world({"--flags", names});
  launch.limits[RLIMIT_AS] = 160 * mebibyte;
  Watched game(launch);
  game.spawn(Json::array({{{"max_hp", 1}, {"flags", flags}}}).dump());
  CHECK(game.code("get", R"({"ids":)" + array_of(100'000, "1") + "}") == -32002);
  CHECK(game.refusals("reply") == 1);
  CHECK(game.refusals("memory") == 0);
}

TEST_CASE("under a memory cap, a client that asks too much is closed and the others go on") {
  Watched game({.arguments = empty_world().arguments, .limits = {{RLIMIT_AS, 192 * mebibyte}}});
  const std::string too_long = R"({"monsters":)" + array_of(100'001, R"({"max_hp":1})") + "}";
  CHECK(game.code("spawn", too_long) == -32002);
  CHECK(code_of(game.peer.exchange(std::string(16 * mebibyte, '['))) == -32002);

  Peer greedy(game.server.address());
  greedy.send_line(request("get", R"({"ids":)" + array_of(8'000'000, "1") + "}"));
  check_farewell(greedy, -32002);
  CHECK(game.refusals("memory") == 1);
  CHECK(game.spawn(R"([{"max_hp":1}])") == Json::array({1}));
}

TEST_CASE("a mass kill before many subscribers stays near --max-buffers") {
  Watched game({.arguments = {"--monsters", "100000", "--max-buffers", "16"},
                .limits = {{RLIMIT_AS, 512 * mebibyte}}});
  std::vector<Peer> deaf;
  deaf.reserve(60);
  while (deaf.size() < 60) {
    deaf.emplace_back(game.server.address()).call("subscribe", {{"deaths", true}});
  }
  Json hits;
  for (int id = 1; id <= 100'000; ++id) hits.push_back({id, 1e10});
  game.call("damage", Json{{"hits", hits}}.dump());  // Makes 11 MB of notices for each.
  CHECK(wait_until([&] { return game.refusals("buffers") >= 20; }));
  CHECK(game.refusals("memory") == 0);
}

TEST_CASE("an aura that is renewed on every tick leaves nothing behind") {
  Connected game({{"--tick-rate", "0"}});
  const std::int64_t before = game.server.process().resident_kibibytes();
  for (int leaver = 1; leaver <= 300; ++leaver) {
    std::string aura =
        R"({"effect":{"name":"aura","heal":1,"every":1000000,"restart":true},"ids":[10000)";
    for (int id = leaver; id < 10'000; ++id) aura += "," + std::to_string(id);
    REQUIRE(game.code("effect.add", aura + "]}") == 0);
    game.call("step");
  }
  // Room for 10,000 on each tick that a leaver waits for would be 48 MB.
  CHECK(game.server.process().resident_kibibytes() < before + 16 * 1'024);
}

}  // namespace
}  // namespace lasthit::test
