// What each method does with a good request.
#include <algorithm>
#include <random>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

TEST_CASE_FIXTURE(Connected, "info describes a new world, with the epoch that ping gives") {
  const Json info = call("info");
  check_members(info, R"({"tick":0,"protocol":1,"started_at":{"tick":0,"last_death":0},
    "last_death":0,"tick_rate":0,"k":100,"monsters":0,"waiting":0,"connections":1,
    "flags":["Elite","Boss","Flying","Undead","Invulnerable"]})");
  CHECK(info.at("version").is_string());
  CHECK(info.at("epoch") == call("ping").at("epoch"));
}

TEST_CASE_FIXTURE(Connected, "the running figures count requests, errors and hits") {
  spawn(R"([{"max_hp":9}])");
  const Json before = call("info").at("figures");
  call("damage", R"({"hits":[[1,1],[1,1]]})");
  CHECK(code("nope") == -32601);
  const Json after = call("info").at("figures");
  const auto rise = [&](const char* name) {
    return after.at(name).get<int>() - before.at(name).get<int>();
  };
  CHECK(rise("requests") == 3);
  CHECK(rise("errors") == 1);
  CHECK(rise("hits") == 2);
}

TEST_CASE_FIXTURE(Connected, "step moves the tick that every result carries") {
  CHECK(call("step").at("tick") == 1);
  CHECK(call("step", R"({"ticks":10000})").at("tick") == 10'001);
  for (const char* method : {"ping", "info", "list", "lowest", "heap"}) {
    CHECK(call(method).at("tick") == 10'001);
  }
}

TEST_CASE_FIXTURE(Connected, "lists may be empty") {
  CHECK(spawn("[]") == Json::array());
  check_members(call("get", R"({"ids":[]})"), R"({"tick":0,"monsters":[],"missing":[]})");
  check_members(call("despawn", R"({"ids":[]})"), R"({"tick":0,"removed":0,"missing":[]})");
  check_members(call("damage", R"({"hits":[]})"), R"({"tick":0,"dealt":0,"killed":[]})");
  check_members(call("heal", R"({"hits":[]})"), R"({"tick":0,"healed":0,"missing":[]})");
  check_members(call("cast", R"({"count":5,"damage":1})"), R"({"tick":0,"targets":[],"dealt":0})");
}

TEST_CASE_FIXTURE(Connected, "a monster needs only max_hp") {
  spawn(R"([{"max_hp":30}])");
  CHECK(monster(1) == R"({"id":1,"kind":"Monster","hp":30,"max_hp":30,"team":0,"pos":[0,0,0],
    "flags":[],"respawn":0})"_json);
}

TEST_CASE_FIXTURE(Connected, "every field keeps the ends of its range") {
  const std::string least = R"({"id":0,"kind":"\u0000","hp":1,"max_hp":1,"team":0,
    "pos":[-1e9,-1e9,-1e9],"flags":[],"respawn":0})";
  const std::string most = R"({"id":9007199254740991,"hp":10000000000,"max_hp":10000000000,
    "team":65535,"pos":[1e9,1e9,1e9],"flags":["Elite","Boss","Flying","Undead","Invulnerable"],
    "respawn":2147483647,"kind":")" +
                           std::string(64, 'k') + R"("})";
  spawn("[" + least + "," + most + "]");
  CHECK(monster(0) == Json::parse(least));
  CHECK(monster(9'007'199'254'740'991) == Json::parse(most));
}

TEST_CASE_FIXTURE(Connected, "fields are returned in one form, however they were written") {
  const std::vector<std::pair<std::string, std::string>> given_and_returned{
      {R"("flags":["flying","ELITE","Elite"])", R"("flags":["Elite","Flying"])"},
      {R"("flags":"Flying | Elite")", R"("flags":["Elite","Flying"])"},
      {R"("flags":"elite,flying")", R"("flags":["Elite","Flying"])"},
      {R"("flags":"")", R"("flags":[])"},
      {R"("flags":"None")", R"("flags":[])"},
      {R"("pos":[0.1,-2.5])", R"("pos":[0.1,-2.5,0])"},
      {R"("pos":[16777217,0.30000001192,1e-60])", R"("pos":[16777216,0.3,0])"},
      {R"("kind":"orc")", R"("kind":"orc")"},
      {R"("kind":"ORC")", R"("kind":"ORC")"},
      {R"("kind":"\"\\\n\u001b")", R"("kind":"\"\\\n\u001b")"},
      {R"("hp":5.0)", R"("hp":5)"},
      {R"("hp":5e3)", R"("hp":5000)"},
  };
  for (const auto& [given, returned] : given_and_returned) {
    const Json reply =
        peer.exchange(request("spawn", R"({"monsters":[{"max_hp":9000,)" + given + "}]}"));
    check_members(monster(reply.at("result").at("ids").at(0)), "{" + returned + "}");
  }
}

TEST_CASE_FIXTURE(Connected, "a new id is one above the highest ever spawned") {
  CHECK(spawn(R"([{"max_hp":1},{"id":50,"max_hp":1},{"id":7,"max_hp":1},{"max_hp":1}])") ==
        "[1,50,7,51]"_json);
  call("despawn", R"({"ids":[50,51]})");
  CHECK(spawn(R"([{"max_hp":1}])") == "[52]"_json);
}

TEST_CASE_FIXTURE(Connected, "get and despawn handle an id once for each time it is named") {
  spawn(array_of(3, R"({"max_hp":9})"));
  const Json got = call("get", R"({"ids":[3,8,1,3,8]})");
  CHECK(column(got.at("monsters"), "id") == "[3,1,3]"_json);
  CHECK(got.at("missing") == "[8,8]"_json);
  check_members(call("despawn", R"({"ids":[2,8,2]})"), R"({"removed":1,"missing":[8,2]})");
  check_members(call("info"), R"({"monsters":2,"last_death":0})");
}

TEST_CASE_FIXTURE(Connected, "list pages by rising id") {
  spawn(R"([{"id":9,"max_hp":1},{"id":0,"max_hp":1},{"id":4,"max_hp":1}])");
  const auto ids = [&](const char* page) {
    return column(call("list", page).at("monsters"), "id");
  };
  CHECK(ids("{}") == "[0,4,9]"_json);
  CHECK(ids(R"({"count":2})") == "[0,4]"_json);
  CHECK(ids(R"({"after":0})") == "[4,9]"_json);
  CHECK(ids(R"({"after":5})") == "[9]"_json);
  CHECK(ids(R"({"after":9})") == "[]"_json);
}

TEST_CASE_FIXTURE(Connected, "list gives 1,000 and lowest 100 unless told otherwise") {
  spawn(array_of(1001, R"({"max_hp":9})"));
  CHECK(call("list").at("monsters").size() == 1000);
  CHECK(call("lowest").at("monsters").size() == 100);
}

TEST_CASE_FIXTURE(Connected, "damage reports what each hit really did") {
  spawn(R"([{"max_hp":50},{"max_hp":5},{"max_hp":7,"flags":"Invulnerable"}])");
  check_members(call("damage", R"({"hits":[[1,20],[3,9],[8,1],[2,99],[3,0]],"detail":true})"),
                R"({"dealt":25,"killed":[2],"missing":[8],"immune":[3,3],"targets":[
    {"id":1,"hp":30,"max_hp":50,"amount":20},{"id":3,"hp":7,"max_hp":7,"amount":0},
    {"id":2,"hp":0,"max_hp":5,"amount":5},{"id":3,"hp":7,"max_hp":7,"amount":0}]})");
  CHECK(!call("damage", R"({"id":1,"amount":4,"source":77})").contains("targets"));
  CHECK(monster(1).at("hp") == 26);
}

TEST_CASE_FIXTURE(Connected, "heal stops at max_hp, and reaches the invulnerable") {
  spawn(R"([{"hp":10,"max_hp":50,"flags":"Invulnerable"}])");
  check_members(call("heal", R"({"hits":[[1,15,3],[8,1],[1,10000000000]],"detail":true})"),
                R"({"healed":40,"missing":[8],"targets":[
    {"id":1,"hp":25,"max_hp":50,"amount":15},{"id":1,"hp":50,"max_hp":50,"amount":25}]})");
}

TEST_CASE_FIXTURE(Connected, "two killing blows make one death") {
  spawn(R"([{"max_hp":5}])");
  check_members(call("damage", R"({"hits":[[1,10,1],[1,10,2]]})"),
                R"({"dealt":5,"killed":[1],"missing":[1]})");
  check_members(call("info"), R"({"last_death":1,"monsters":0,"waiting":0})");
}

TEST_CASE_FIXTURE(Connected, "a corpse cannot be healed, hit or read, and is in no ranking") {
  spawn(R"([{"max_hp":5},{"max_hp":5,"respawn":9}])");
  call("damage", R"({"hits":[[1,5],[2,5]]})");
  check_members(call("heal", R"({"hits":[[1,50],[2,50]]})"), R"({"healed":0,"missing":[1,2]})");
  check_members(call("damage", R"({"hits":[[1,1],[2,1]]})"), R"({"dealt":0,"missing":[1,2]})");
  check_members(call("get", R"({"ids":[1,2]})"), R"({"monsters":[],"missing":[1,2]})");
  check_members(call("list"), R"({"monsters":[],"last_death":2})");
  CHECK(call("lowest").at("monsters").empty());
  CHECK(call("heap").at("heap").empty());
}

TEST_CASE_FIXTURE(Connected, "one that dies at tick t returns during t + respawn, at full HP") {
  spawn(R"([{"kind":"Imp","hp":2,"max_hp":5,"team":4,"pos":[1,2],"flags":"Boss","respawn":3}])");
  Json expected = monster(1);
  call("step", R"({"ticks":10})");
  call("damage", R"({"id":1,"amount":2})");
  call("step", R"({"ticks":2})");
  expected["hp"] = 0;
  CHECK(world().at("monsters") == Json::array({expected}));
  check_members(call("info"), R"({"tick":12,"monsters":0,"waiting":1})");
  call("step");
  expected["hp"] = 5;
  CHECK(call("lowest", R"({"full":true})").at("monsters") == Json::array({expected}));
  check_members(call("info"), R"({"tick":13,"monsters":1,"waiting":0})");
}

TEST_CASE_FIXTURE(Connected, "despawn cancels a return, also for the id's next owner") {
  spawn(R"([{"max_hp":5,"respawn":2}])");
  call("damage", R"({"id":1,"amount":5})");
  check_members(call("despawn", R"({"ids":[1]})"), R"({"removed":1,"missing":[]})");
  spawn(R"([{"id":1,"max_hp":8,"respawn":5}])");
  call("damage", R"({"id":1,"amount":8})");
  call("step", R"({"ticks":4})");
  check_members(call("info"), R"({"monsters":0,"waiting":1})");
  call("step");
  CHECK(monster(1).at("hp") == 8);
}

TEST_CASE_FIXTURE(Connected, "a damaging cast spends no target on the invulnerable") {
  spawn(R"([{"max_hp":1,"flags":"Invulnerable"},{"max_hp":9},{"max_hp":5},{"max_hp":20}])");
  check_members(call("cast", R"({"count":2,"damage":6,"source":1})"), R"({"dealt":11,"killed":[3],
    "targets":[{"id":3,"hp":0,"max_hp":5,"amount":5},{"id":2,"hp":3,"max_hp":9,"amount":6}]})");
}

TEST_CASE_FIXTURE(Connected, "a healing cast spends no target on the unhurt") {
  spawn(R"([{"max_hp":100},{"max_hp":100},{"hp":70,"max_hp":100}])");
  check_members(call("cast", R"({"count":3,"heal":50})"),
                R"({"healed":30,"targets":[{"id":3,"hp":100,"max_hp":100,"amount":30}]})");
}

TEST_CASE("the lowest two follow those who enter and leave") {
  Connected game(empty_world({"--k", "2"}));
  const auto hp = [&] {
    return column(game.call("lowest", R"({"count":2})").at("monsters"), "hp");
  };
  game.spawn(R"([{"hp":10,"max_hp":99},{"hp":20,"max_hp":99},{"hp":30,"max_hp":99}])");
  game.call("damage", R"({"id":3,"amount":25})");
  CHECK(hp() == "[5,10]"_json);
  game.call("heal", R"({"id":1,"amount":80})");
  CHECK(hp() == "[5,20]"_json);
}

using Keys = std::vector<std::pair<std::int64_t, std::uint64_t>>;

Keys keys_of(const Json& rows) {
  Keys keys;
  for (const Json& row : rows) keys.emplace_back(row.at("hp"), row.at("id"));
  return keys;
}

Keys least(Keys keys, size_t count) {
  std::ranges::sort(keys);
  keys.resize(std::min(count, keys.size()));
  return keys;
}

TEST_CASE("lowest and heap agree with a sort of the list under random traffic, at any k") {
  for (const size_t k : {1U, 7U, 100U}) {
    CAPTURE(k);
    Connected game(empty_world({"--k", std::to_string(k)}));
    game.spawn(array_of(40, R"({"max_hp":12,"respawn":3})"));
    std::mt19937 random(static_cast<unsigned>(k));
    for (int round = 0; round < 60; ++round) {
      game.peer.call("damage", {{"id", random() % 41}, {"amount", random() % 12}});
      game.peer.call("cast",
                     {{"count", 1 + random() % 9}, {round % 2 == 0 ? "damage" : "heal", 5}});
      if (round % 5 == 0) game.peer.call("despawn", {{"ids", {random() % 41}}});
      game.call("step");

      const Keys all = keys_of(game.call("list").at("monsters"));
      const size_t count = 1 + random() % 45;
      REQUIRE(keys_of(game.peer.call("lowest", {{"count", count}}).at("monsters")) ==
              least(all, count));
      const Keys heap = keys_of(game.call("heap").at("heap"));
      REQUIRE(std::ranges::is_heap(heap));
      REQUIRE(least(heap, heap.size()) == least(all, k));
    }
  }
}

}  // namespace
}  // namespace lasthit::test
