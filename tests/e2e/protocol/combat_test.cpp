// The rules of a hit: faults that other games have shipped, bad input, limits and restarts.
#include <csignal>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct Fight : Connected {
  Fight() : Connected(empty_world({"--flags", "Stunned"})) {}

  void add_effect(const std::string& effect, int source = 0) {
    peer.call("effect.add", {{"ids", {1}}, {"source", source}, {"effect", Json::parse(effect)}});
  }
  void step(int ticks = 1) { peer.call("step", {{"ticks", ticks}}); }
  Json hp() { return monster(1).at("hp"); }
};

TEST_CASE_FIXTURE(Fight, "a burst cannot skip a phase") {
  spawn(R"([{"max_hp":1000,"floor":700}])");
  check_members(call("damage", R"({"hits":[[1,500],[1,500],[1,500]]})"),
                R"({"dealt":300,"floored":[1],"immune":[1,1]})");
  CHECK(hp() == 700);
}

TEST_CASE_FIXTURE(Fight, "poison cannot slip past a phase") {
  spawn(R"([{"hp":705,"max_hp":1000,"floor":700}])");
  for (int source = 0; source < 40; ++source)
    add_effect(R"({"name":"Poison","damage":150,"every":1})", source);
  call("subscribe", R"({"events":true})");
  step();
  CHECK(column(peer.read().at("params").at("events"), "event") == R"(["damage","floor"])"_json);
  CHECK(hp() == 700);
}

TEST_CASE_FIXTURE(Fight, "rounding makes no tank immune") {
  spawn(R"([{"max_hp":100,"resist":{"fire":95}}])");
  CHECK(call("damage", R"({"id":1,"amount":10,"type":"FIRE"})").at("dealt") == 1);
}

TEST_CASE_FIXTURE(Fight, "a shield of the hit's type is spent before an older one with none") {
  spawn(R"([{"max_hp":100}])");
  add_effect(R"({"name":"Barrier","absorb":50})");
  add_effect(R"({"name":"Ward","absorb":30,"type":"fire"})");
  call("damage", R"({"id":1,"amount":40,"type":"fire"})");
  CHECK(call("effect.list", R"({"id":1})").at("effects") ==
        R"([{"name":"Barrier","source":0,"absorb":40,"every":0,"times":null,"next":0}])"_json);
  check_members(monster(1), R"({"hp":100,"shield":40})");
}

TEST_CASE_FIXTURE(Fight, "HP pays only what the shield does not") {
  spawn(R"([{"max_hp":100}])");
  add_effect(R"({"name":"Barrier","absorb":30})");
  check_members(call("damage", R"({"id":1,"amount":50})"), R"({"absorbed":30,"dealt":20})");
}

TEST_CASE_FIXTURE(Fight, "refreshing does not starve a stacking poison") {
  spawn(R"([{"max_hp":1000}])");
  Json after_each_tick;
  for (int tick = 0; tick <= 8; ++tick) {
    add_effect(R"({"name":"Poison","damage":10,"every":3,"max_stacks":5})");
    step();
    after_each_tick.push_back(hp());
  }
  CHECK(after_each_tick == "[1000,1000,970,970,970,920,920,920,870]"_json);
}

TEST_CASE_FIXTURE(Fight, "two stuns end with the later") {
  spawn(R"([{"max_hp":100}])");
  add_effect(R"({"name":"Bash","flags":"Stunned","lasts":5})");
  add_effect(R"({"name":"Trap","flags":"Stunned","lasts":10})");
  step(7);
  check_members(monster(1), R"({"granted":["Stunned"],"flags":[]})");
  step(3);
  CHECK(!monster(1).contains("granted"));
}

TEST_CASE_FIXTURE(Fight, "overkill earns no credit") {
  spawn(R"([{"max_hp":100,"ledger":true}])");
  call("damage", R"({"hits":[[1,60,1],[1,500,2]]})");
  check_members(call("deaths").at("deaths").at(0),
                R"({"credit":[[1,60],[2,40]],"source":2,"overkill":460})");
}

TEST_CASE_FIXTURE(Fight, "a leashed monster does not die at home of old poison") {
  spawn(R"([{"hp":5,"max_hp":100,"pos":[80,80],"home":[1,1]}])");
  add_effect(R"({"name":"Poison","damage":500,"every":1})");
  call("update", R"({"monsters":[{"id":1,"reset":true}]})");
  step();
  check_members(monster(1), R"({"hp":100,"pos":[1,1,0]})");
}

TEST_CASE_FIXTURE(Fight, "a monster lies where it fell, and returns at home") {
  spawn(R"([{"max_hp":100,"home":[1,1],"respawn":2}])");
  call("move", R"({"moves":[[1,80,80]]})");
  call("damage", R"({"id":1,"amount":100})");
  check_members(world().at("monsters").at(0), R"({"hp":0,"pos":[80,80,0]})");
  step(2);
  check_members(monster(1), R"({"hp":100,"pos":[1,1,0]})");
}

TEST_CASE_FIXTURE(Fight, "bad combat input names its member, and changes nothing") {
  spawn(R"([{"max_hp":100}])");
  Json seventeen;
  for (int type = 0; type < 17; ++type) seventeen["t" + std::to_string(type)] = 1;
  struct Place {
    std::string method;
    std::string before;
    std::string after;
    std::vector<std::pair<std::string, std::string>> members;
  };
  const std::vector<Place> places{
      {"update",
       R"({"monsters":[{"id":1,"hp":1,)",
       "}]}",
       {{"resist", R"({"fire":101})"},
        {"resist", R"({"fire":-1001})"},
        {"resist", R"({"fire":1,"Fire":0})"},
        {"resist", R"({"fi re":1})"},
        {"resist", R"({"":1})"},
        {"resist", R"({"fire":1.5})"},
        {"resist", "[]"},
        {"resist", seventeen.dump()},
        {"floor", "-1"},
        {"floor", "10000000001"},
        {"score", "2e9"},
        {"home", "[1]"},
        {"home", "null"},
        {"ledger", "1"},
        {"reset", R"("yes")"},
        {"shield", "1"},
        {"granted", "[]"},
        {"credit", "[]"}}},
      {"spawn", R"({"monsters":[{"max_hp":1,)", "}]}", {{"reset", "true"}}},
      {"damage",
       R"({"id":1,"amount":10001,)",
       "}",
       {{"type", R"("ALL")"},
        {"type", R"("")"},
        {"type", R"("é")"},
        {"type", '"' + std::string(33, 'x') + '"'},
        {"of", R"("percent")"},
        {"of", R"("hp")"}}},
      {"heal", R"({"id":1,"amount":1,)", "}", {{"type", R"("fire")"}}},
      {"cast", R"({"count":1,"heal":1,)", "}", {{"type", R"("fire")"}}},
      {"cast",
       R"({"count":1,"effect":{"name":"a","absorb":1},)",
       "}",
       {{"type", R"("fire")"}, {"of", R"("hp")"}}},
      {"effect.add",
       R"({"ids":[1],"effect":{"name":"a","flags":[],)",
       "}}",
       {{"absorb", "0"},
        {"lasts", "0"},
        {"max_stacks", "1001"},
        {"every", "1"},
        {"times", "1"},
        {"restart", "false"},
        {"type", R"("fire")"},
        {"of", R"("hp")"},
        {"damage", "-1"}}},
      {"lowest",
       R"({"where":{"near":{"id":1,)",
       "}}}",
       {{"pos", "[0,0]"}, {"facing", "[1,0]"}, {"angle", "90"}}},
      {"lowest", R"({"where":{"near":{"id":1,"angle":90,)", "}}}", {{"facing", "[0,1e-60]"}}},
      {"lowest",
       R"({"where":{"near":{"id":1,"facing":[1,0],)",
       "}}}",
       {{"angle", "360.5"}, {"angle", "-1"}}}};
  const Json before = call("digest");
  for (const Place& place : places) {
    for (const auto& member : place.members) {
      const std::string params =
          place.before + '"' + member.first + "\":" + member.second + place.after;
      const Json reply = peer.exchange(request(place.method, params));
      INFO(params, " got ", reply);
      REQUIRE(code_of(reply) == -32602);
      CHECK(contains(message_of(reply), member.first));
    }
  }
  CHECK(call("digest") == before);
}

TEST_CASE_FIXTURE(Fight, "sources past the first 256 share one entry with hits that have none") {
  spawn(R"([{"max_hp":1000,"ledger":true}])");
  Json hits = Json::array({{1, 1}});
  for (int source = 0; source < 300; ++source) hits.push_back({1, 2, source});
  hits.push_back({1, 5, 255});
  peer.call("damage", {{"hits", hits}});
  const Json credit = monster(1).at("credit");
  REQUIRE(credit.size() == 257);
  CHECK(credit.front() == "[null,89]"_json);
  CHECK(credit.back() == "[255,7]"_json);
}

TEST_CASE_FIXTURE(Fight, "different resist objects are limited after the request, not within it") {
  std::string monsters;
  for (int number = 0; number < 65'535; ++number) {
    monsters += R"(,{"max_hp":1,"resist":{"t)" + std::to_string(number) + R"(":1}})";
  }
  REQUIRE(code("spawn", R"({"monsters":[)" + monsters.substr(1) + "]}") == 0);
  CHECK(code("spawn", R"({"monsters":[{"max_hp":1,"resist":{"new":1}}]})") == -32002);
  CHECK(code("spawn", R"({"monsters":[{"max_hp":1,"resist":{"T0":1,"new":0}}]})") == 0);
  CHECK(code("update", R"({"monsters":[{"id":1,"resist":{"new":1}}]})") == -32002);
  CHECK(code("update", R"({"monsters":[{"id":1,"resist":{"new":1}},{"id":2,"resist":{}}]})") == 0);
}

TEST_CASE("every rule's state survives a kill, from the journal and from a snapshot") {
  for (const bool saves : {false, true}) {
    const TempFolder folder;
    const Launch launch = empty_world({"--data-dir", folder.path()});
    Connected before(launch);
    before.spawn(
        R"([{"max_hp":900,"resist":{"fire":-1000},"floor":9,"score":-2.5,"home":[0,0],"ledger":true},
                     {"max_hp":1,"ledger":true}])");
    before.call("damage", R"({"hits":[[1,100,7],[1,100],[2,1,8]],"type":"fire","of":"max_hp"})");
    before.call("effect.add",
                R"({"ids":[1,1],"effect":{"name":"All","damage":100,"of":"hp","every":2,
        "type":"ice","absorb":20,"resist":{"all":5},"flags":"Boss","lasts":9,"max_stacks":3}})");
    before.call("move", R"({"moves":[[1,1,2,3,4]]})");
    before.call("step", R"({"ticks":2})");
    if (saves) before.call("save");
    const auto state = [](Connected& game) {
      return Json{game.world(), game.call("effect.list", R"({"id":1})"), game.call("digest"),
                  game.call("deaths").at("deaths")};
    };
    const Json expected = state(before);
    before.server.stop(SIGKILL);
    Connected after(launch);
    CHECK(state(after) == expected);
    after.call("step", R"({"ticks":7})");
    CHECK(!after.monster(1).contains("granted"));
  }
}

}  // namespace
}  // namespace lasthit::test
