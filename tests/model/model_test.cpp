// The real server against a brute-force model of the protocol, and the promises of `digest`.
#include "tests/model/model_checker.hpp"

namespace lasthit::model {
namespace {

/// Lines of a method and its parameters.
std::string digest_after(const std::string& script) {
  test::Connected game;
  for (const std::string& line : test::lines_of(script)) {
    std::istringstream words(line);
    std::string method;
    std::string params;
    if (words >> method >> params) game.call(method, params);
  }
  return game.call("digest").at("digest").get<std::string>();
}

/// At tick 1: two living monsters, one that waits until tick 5, and two effects.
constexpr const char* small_world = R"(
  spawn {"monsters":[{"id":1,"kind":"Orc","max_hp":9,"hp":5},{"id":2,"kind":"Imp","max_hp":7}]}
  spawn {"monsters":[{"id":3,"max_hp":4,"respawn":5}]}
  damage {"id":3,"amount":4}
  step {}
  effect.add {"ids":[1,2],"effect":{"name":"a","damage":1,"every":3,"times":2}}
)";

TEST_CASE("the server agrees with the model when small HP makes many ties") {
  ModelChecker({.seed = 1, .k = 1}).play();
  ModelChecker({.seed = 2, .k = 7}).play();
  ModelChecker({.seed = 3, .population = 5}).play();
}

TEST_CASE("the server agrees with the model when products of HP pass 64 bits") {
  ModelChecker({.seed = 4, .top_hp = max_amount, .k = 5}).play();
  ModelChecker({.seed = 5, .population = 130, .top_hp = max_amount, .k = 32}).play();
}

TEST_CASE("the server agrees with the model on worlds of tens to hundreds of monsters") {
  ModelChecker({.seed = 6, .population = 64, .top_hp = 20, .k = 16}).play();
  ModelChecker({.seed = 7, .population = 260, .top_hp = 100, .k = 3}).play();
}

TEST_CASE("the server agrees with the model on a crowd with clusters and far-off monsters") {
  ModelChecker({.seed = 8, .population = 1500, .top_hp = 1000}).play();
}

TEST_CASE("a seeded run ends in the same digest on every machine, whatever the heap's size") {
  for (const Int k : {1, 100}) {
    CHECK(ModelChecker({.seed = 9, .requests = 600, .top_hp = 50, .k = k}).play() ==
          "c1aaef124d834ed6c6afbc57f80c4db2");
  }
}

TEST_CASE("the model and the server agree on who is just inside the edge of a far-off cone") {
  Model model;
  test::Connected game;
  const Json spawn = R"({"monsters":[{"max_hp":1,"pos":[-1,0]},{"max_hp":1,"pos":[-2,0]}]})"_json;
  const Json query = R"({"where":{"near":{"pos":[0,1e9],"facing":[1,0],"angle":180}}})"_json;
  model.answer("spawn", spawn);
  game.peer.call("spawn", spawn);
  CHECK(game.peer.call("lowest", query).at("monsters") == model.rows(query));
  CHECK(model.rows(query).size() == 1);
}

TEST_CASE("equal worlds have equal digests, whatever their histories") {
  CHECK(digest_after(small_world) == digest_after(R"(
    spawn {"monsters":[{"id":9,"kind":"IMP","max_hp":1},{"id":3,"max_hp":8,"respawn":4}]}
    spawn {"monsters":[{"id":2,"kind":"Imp","max_hp":7,"hp":1},{"id":1,"max_hp":20,"pos":[5,5]}]}
    effect.add {"ids":[2,9],"effect":{"name":"gone","damage":1,"every":1,"times":1}}
    effect.add {"ids":[1],"effect":{"name":"a","heal":8,"every":4}}
    heal {"id":2,"amount":99}
    step {}
    heal {"id":2,"amount":1,"once":["writer",1]}
    damage {"id":3,"amount":50,"source":7}
    update {"monsters":[{"id":3,"max_hp":4,"respawn":5},{"id":1,"kind":"Orc","max_hp":9,"hp":5}]}
    move {"moves":[[1,0,0]]}
    effect.add {"ids":[2,1],"effect":{"name":"A","damage":1,"every":3,"times":2}}
    effect.remove {"ids":[2],"name":"a"}
    effect.add {"ids":[2],"effect":{"name":"a","damage":1,"every":3,"times":2}}
  )"));
}

TEST_CASE("any single change gives another digest") {
  const std::vector<std::pair<std::string, std::string>> edits{
      {R"("id":3,"amount":4)", R"("id":3,"amount":3)"},
      {"damage {\"id\":3,\"amount\":4}\n  step {}", "step {}\n damage {\"id\":3,\"amount\":4}"},
      {"step {}", "step {}\n despawn {\"ids\":[3]}"},
      {R"("id":2,)", R"("id":4,)"},
      {"Orc", "orc"},
      {R"("max_hp":9)", R"("max_hp":4294967305)"},
      {R"("hp":5)", R"("hp":6)"},
      {R"("hp":5)", R"("hp":5,"team":1)"},
      {R"("hp":5)", R"("hp":5,"pos":[1,0,0])"},
      {R"("hp":5)", R"("hp":5,"pos":[0,1,0])"},
      {R"("hp":5)", R"("hp":5,"pos":[0,0,1])"},
      {R"("hp":5)", R"("hp":5,"flags":"Boss")"},
      {R"("hp":5)", R"("hp":5,"respawn":1)"},
      {R"("hp":5)", R"("hp":5,"resist":{"fire":1})"},
      {R"("hp":5)", R"("hp":5,"resist":{"fire":-1})"},
      {R"("hp":5)", R"("hp":5,"resist":{"ice":1})"},
      {R"("hp":5)", R"("hp":5,"floor":1)"},
      {R"("hp":5)", R"("hp":5,"score":1)"},
      {R"("hp":5)", R"("hp":5,"home":[0,0,0])"},
      {R"("hp":5)", R"("hp":5,"ledger":true)"},
      {R"("hp":5)", R"("hp":5,"armor":1)"},
      {R"("hp":5)", R"("hp":5,"speed":1)"},
      {R"("hp":5)", R"("hp":5,"data":{"a":1})"},
      {R"("hp":5)", R"("hp":5,"data":{"a":true})"},
      {R"("hp":5)", R"("hp":5,"data":{"a":0})"},
      {R"("hp":5)", R"("hp":5,"go":{"to":[[1,1]]})"},
      {R"("hp":5)", R"("hp":5,"go":{"chase":2})"},
      {R"("hp":5)", R"("hp":5,"go":{"chase":2,"every":3})"},
      {"step {}",
       "step {}\n"
       R"(path.set {"name":"a","points":[[0,0],[1,0]]})"},
      {"step {}",
       "step {}\n"
       R"(data.set {"data":{"a":1}})"},
      {R"("times":2)", R"("times":2,"armor":-1)"},
      {R"("times":2)", R"("times":2,"speed_percent":-1)"},
      {R"("times":2)", R"("permanent":true)"},
      {R"("hp":5},{"id":2,"kind":"Imp","max_hp":7}]})",
       R"("hp":6,"ledger":true},{"id":2,"kind":"Imp","max_hp":7}]})"
       "\n"
       R"(damage {"id":1,"amount":1})"},
      {R"("times":2)", R"("times":2,"absorb":1)"},
      {R"("times":2)", R"("times":2,"resist":{"all":1})"},
      {R"("times":2)", R"("times":2,"flags":"Boss")"},
      {R"("times":2)", R"("times":2,"lasts":9)"},
      {R"("times":2)", R"("times":2,"max_stacks":2)"},
      {R"("times":2)", R"("times":2,"type":"fire")"},
      {R"("times":2)", R"("times":2,"of":"hp")"},
      {R"("respawn":5)", R"("respawn":5,"team":1)"},
      {"[1,2]", "[1]"},
      {"[1,2]", "[2]"},
      {"[1,2]", "[2,1]"},
      {"[1,2]", R"([1,2],"source":0)"},
      {"[1,2]", R"([1,2],"source":1)"},
      {R"("name":"a")", R"("name":"A")"},
      {R"("damage":1)", R"("damage":2)"},
      {R"("damage":1)", R"("heal":1)"},
      {R"("times":2)", R"("times":3)"},
      {R"(,"times":2)", ""},
      // These three change only the next pulse, only `every`, and only the tick.
      {"step {}",
       "step {}\n"
       R"(effect.add {"ids":[1],"effect":{"name":"a","heal":1,"every":2}})"},
      {R"("times":2}})",
       R"("times":2}})"
       "\n"
       R"(effect.add {"ids":[1],"effect":{"name":"a","damage":1,"every":4,"times":2}})"},
      {R"("times":2}})", R"("times":2}})"
                         "\n step {}"}};
  std::set<std::string> seen{digest_after(small_world)};
  for (const auto& edit : edits) {
    INFO(edit.first, " becomes ", edit.second);
    std::string script = small_world;
    script.replace(script.find(edit.first), edit.first.size(), edit.second);
    CHECK(seen.insert(digest_after(script)).second);
  }
}

}  // namespace
}  // namespace lasthit::model
