// The C library's functions, through the shared library.
#include <doctest/doctest.h>

#include <fstream>
#include <future>
#include <random>

#include "tests/library/embedded.hpp"
#include "tests/support/text.hpp"
#include "tests/support/worlds.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("a bad argument gives an error that names it") {
  for (const auto& [options, cause] : {std::pair{"{", "JSON"},
                                       {"[]", "options"},
                                       {R"({"k":0})", "k"},
                                       {R"({"name":"a"})", "name"},
                                       {R"({"replay":true})", "saved"}}) {
    CHECK(lasthit_open(options, nullptr, 0) == nullptr);
    CHECK_MESSAGE(contains(lasthit_error(), cause), lasthit_error());
  }
  CHECK(lasthit_open(nullptr, nullptr, 9) == nullptr);
  CHECK(code_of(Json::parse(text_of(lasthit_call(nullptr, "{}", 2)))) == -32602);
  CHECK(lasthit_poll(nullptr).size == 0);
  CHECK(lasthit_save(nullptr).size == 0);
  CHECK(lasthit_read(nullptr, nullptr, nullptr, nullptr, nullptr, 0) == -1);
  CHECK(lasthit_damage(nullptr, nullptr, nullptr, 0, 0, nullptr) == -32602);
  lasthit_close(nullptr);

  const Embedded world;
  CHECK(code_of(Json::parse(text_of(lasthit_call(world.get(), nullptr, 2)))) == -32602);
  CHECK(code_of(world.exchange("\xff{")) == -32700);
  CHECK(code_of(world.exchange(std::string(100'000, '['))) != 0);
  CHECK(code_of(world.exchange(request("worlds.list"))) == -32601);
  CHECK(world.call("step")["tick"] == 1);
}

TEST_CASE("one bad hit refuses the whole batch") {
  const Embedded world;
  world.call("spawn", crowd(2));
  const std::array<std::uint64_t, 2> ids{1, 2};
  for (const std::int64_t bad : {std::int64_t{-1}, INT64_MAX}) {
    const std::array<std::int64_t, 2> amounts{5, bad};
    CHECK(lasthit_damage(world.get(), ids.data(), amounts.data(), 2, 0, nullptr) == -32602);
  }
  const std::array<std::int64_t, 2> good{5, 5};
  CHECK(lasthit_damage(world.get(), ids.data(), good.data(), 2, UINT64_MAX - 1, nullptr) != 0);
  CHECK(lasthit_damage(world.get(), ids.data(), nullptr, 2, 0, nullptr) != 0);
  CHECK(lasthit_damage(world.get(), ids.data(), good.data(), SIZE_MAX, 0, nullptr) != 0);
  CHECK(world.call("lowest")["monsters"][0]["hp"] == 100);
}

void check_read_against(const Embedded& world, const Json& monsters) {
  const size_t count = monsters.size();
  std::vector<std::uint64_t> ids(count + 1);
  std::vector<std::int64_t> hp(count + 1);
  std::vector<std::int64_t> max_hp(count + 1);
  std::vector<float> xyz(3 * (count + 1));
  CHECK(lasthit_read(world.get(), ids.data(), nullptr, nullptr, nullptr, 3) ==
        std::ssize(monsters));
  CHECK(ids[3] == 0);
  lasthit_read(world.get(), ids.data(), hp.data(), max_hp.data(), xyz.data(), count + 1);
  for (const Json& monster : monsters) {
    const auto at = static_cast<size_t>(std::ranges::find(ids, monster["id"].get<std::uint64_t>()) -
                                        ids.begin());
    REQUIRE(at < count);
    CHECK(Json{hp[at], max_hp[at]} == Json{monster["hp"], monster["max_hp"]});
    CHECK(std::vector(&xyz[3 * at], &xyz[(3 * at) + 3]) ==
          monster["pos"].get<std::vector<float>>());
  }
}

TEST_CASE("the calls on plain arrays do what a server's methods do, with hooks") {
  const Server server;
  Peer twin(server.address());
  const Embedded world;
  const auto both = [&](const std::string& method, const Json& params) {
    CHECK(world.call(method, params) == twin.call(method, params));
  };
  both("script.set", {{"source",
                       "return {on_death = function(death) world.spawn{monsters = "
                       "{{max_hp = 50 + death.source}}} end}"}});
  both("spawn", crowd(100, {{"max_hp", 300}, {"armor", 20}, {"respawn", 3}}));
  both("spawn", crowd(100, {{"max_hp", 90}, {"speed", 0.3}, {"go", {{"direction", {1, 2, 3}}}}}));

  std::mt19937_64 random(1);
  for (std::uint64_t round = 0; round < 40; ++round) {
    std::array<std::uint64_t, 30> ids{};
    std::array<std::int64_t, 30> amounts{};
    Json hits;
    for (size_t at = 0; at < ids.size(); ++at)
      hits.push_back({ids[at] = random() % 250, amounts[at] = static_cast<int>(random() % 100)});
    lasthit_outcome got;
    REQUIRE(lasthit_damage(world.get(), ids.data(), amounts.data(), 30, round, &got) == 0);
    const Json wanted = twin.call("damage", {{"hits", hits}, {"source", round}});
    CHECK(got.dealt == wanted["dealt"]);
    CHECK(Json(std::vector(got.killed, got.killed + got.killed_count)) == wanted["killed"]);
    CHECK(got.missing_count == wanted["missing"].size());
    both("step", Json::object());
  }
  check_read_against(world, twin.call("list", {{"count", 1'000}})["monsters"]);
}

TEST_CASE("notifications wait for a poll, and never stand in for a reply") {
  const Embedded world;
  world.call("spawn", crowd(1));
  world.call("subscribe");
  for (const int tick : {1, 2}) {
    world.call("damage", {{"id", 1}, {"amount", 1}});
    CHECK(world.call("step")["tick"] == tick);
  }
  const std::string unanswered = R"({"jsonrpc":"2.0","method":"ping"})";
  CHECK(lasthit_call(world.get(), unanswered.data(), unanswered.size()).size == 0);
  CHECK(world.exchange("[" + request("ping") + ",\n" + request("ping") + "]").size() == 2);
  for (const int hp : {99, 98})
    CHECK(Json::parse(text_of(lasthit_poll(world.get())))["params"]["monsters"][0]["hp"] == hp);
  CHECK(lasthit_poll(world.get()).size == 0);
}

TEST_CASE("worlds run on several threads at once, and move between them") {
  std::stringstream script;
  script << std::ifstream(LASTHIT_EXAMPLES_DIR "/horde/horde.lua").rdbuf();
  const auto begin = [&] {
    Embedded world(R"({"seed":7})");
    world.call("script.set", {{"source", script.str()}});
    world.call("call", {{"name", "begin"}});
    world.call("subscribe", {{"delta", true}});
    return world;
  };
  const auto play = [](const Embedded& world) {
    for (int second = 0; second < 30; ++second) world.call("step", {{"ticks", 20}});
    return world.call("digest");
  };
  std::array<std::future<Json>, 4> matches;
  // Two begin on this thread and end on another, and two do the reverse.
  for (size_t at = 0; at < 2; ++at) {
    matches.at(at) = std::async(std::launch::async, play, begin());
    matches.at(at + 2) =
        std::async(std::launch::async, play, std::async(std::launch::async, begin).get());
  }
  const Json alone = play(begin());
  for (auto& match : matches) CHECK(match.get() == alone);
}

}  // namespace
}  // namespace lasthit::test
