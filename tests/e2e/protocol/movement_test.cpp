// The rules of movement that the model leaves out: refusals, motion, and views of a walking crowd.
#include <random>

#include "tests/model/notices.hpp"
#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

TEST_CASE_FIXTURE(Connected,
                  "a bad order or value is refused with its place, and changes nothing") {
  spawn(R"([{"max_hp":1}])");
  const Json before = world();
  const std::vector<std::pair<std::string, std::string>> refused{
      {R"("go":{"to":[]})", R"(["go","to"])"},
      {R"("go":{"to":[[1,1]],"chase":1})", R"(["go"])"},
      {R"("go":{"direction":[0,1e-60]})", R"(["go","direction"])"},
      {R"("go":{"loop":true})", R"(["go","loop"])"},
      {R"("go":{"path":"p","at":-1})", R"(["go","at"])"},
      {R"("go":{"path":"p","every":1})", R"(["go","every"])"},
      {R"("go":{"path":"p"})", R"(["go","path"])"},
      {R"("go":{"chase":{"near":{"id":1}}})", R"(["go","chase","near"])"},
      {R"("go":{"chase":{"flags":"Shy"}})", R"(["go","chase","flags"])"},
      {R"("data":{"a":[1]})", R"(["data","a"])"},
      {R"("data":{"a":1,"a":2})", R"(["data","a"])"},
      {R"("data":{"a":1e999})", R"(["data","a"])"},
      {R"("data":{"":1})", R"(["data"])"},
      {R"("data":{"a":")" + std::string(257, 'x') + R"("})", R"(["data","a"])"}};
  for (const auto& bad : refused) {
    INFO(bad.first);
    Json path = Json::parse(bad.second);
    path.insert(path.begin(), {"monsters", 0});
    const Json reply =
        peer.exchange(request("update", R"({"monsters":[{"id":1,"speed":1,)" + bad.first + "}]}"));
    CHECK(reply.at("error").at("data").at("path") == path);
  }
  CHECK(world() == before);
  CHECK(code("path.set", R"({"name":"p","points":[[1,1],[1,1,0]]})") == -32602);
  CHECK(code("effect.add",
             R"({"ids":[1],"effect":{"name":"a","armor":1,"permanent":true,"lasts":1}})") ==
        -32602);
  CHECK(code("subscribe", R"({"kinds":["death"]})") == -32602);
  CHECK(code("subscribe", R"({"data":["a"],"count":1})") == -32602);
  CHECK(code("subscribe", R"({"deaths":true,"data":["a"]})") == -32602);
}

TEST_CASE_FIXTURE(Connected, "a leg starts at each corner and each change of speed") {
  spawn(R"([{"max_hp":1,"speed":5,"go":{"to":[[6,8],[6,9],[-50,9]]}}])");
  CHECK(monster(1)["motion"] == Json{0, 0, 0, 3, 4, 0, 0});
  call("step", R"({"ticks":3})");
  check_members(monster(1), R"({"motion":[2,9,0,-5,0,0,3],"go":{"to":[[-50,9,0]]}})");
  call("step");
  call("effect.add", R"({"ids":[1],"effect":{"name":"Root","speed_percent":-100,"lasts":2}})");
  CHECK(!monster(1).contains("motion"));
  CHECK(call("lowest", R"({"fields":["motion"]})")["monsters"][0]["motion"] ==
        Json{-3, 9, 0, 0, 0, 0, 0});
  call("step", R"({"ticks":3})");
  check_members(monster(1), R"({"motion":[-3,9,0,-5,0,0,6],"pos":[-8,9,0]})");
}

TEST_CASE_FIXTURE(Connected, "a chaser halts where a query of its distance first finds it") {
  std::mt19937 random(1);
  Json monsters = {{{"id", 1}, {"max_hp", 1}, {"pos", {1000.1, -77.7, 3.3}}}};
  while (monsters.size() < 500) {
    monsters.push_back({{"max_hp", 1},
                        {"speed", 31},
                        {"pos", {random() % 900, random() % 900}},
                        {"go", {{"chase", 1}, {"stop_distance", 1.7}, {"every", 1000}}}});
  }
  peer.call("spawn", {{"monsters", monsters}});
  call("step", R"({"ticks":60})");
  const auto within = [&](double radius) {
    return peer
        .call("lowest",
              {{"count", 999}, {"where", {{"near", {{"id", 1}, {"radius", radius}}}}}})["monsters"]
        .size();
  };
  CHECK(within(1.7) == 500);
  CHECK(within(1.699) == 1);
}

TEST_CASE_FIXTURE(Connected,
                  "each entry of a request aims at the world that the ones before it left") {
  spawn(R"([{"max_hp":1,"speed":1},{"max_hp":1,"team":1,"pos":[9,0]},{"max_hp":1,"speed":1}])");
  call(
      "update",
      R"({"monsters":[{"id":1,"go":{"chase":{"team":1}}},{"id":2,"pos":[0,9]},{"id":3,"go":{"chase":{"team":1}}}]})");
  CHECK(monster(1)["motion"] == Json{0, 0, 0, 1, 0, 0, 0});
  CHECK(monster(3)["motion"] == Json{0, 0, 0, 0, 1, 0, 0});
}

TEST_CASE_FIXTURE(
    Connected,
    "views in a walking crowd hold all in their radius, through jumps, deaths and spawns") {
  std::mt19937 random(2);
  const auto place = [&] { return Json{random() % 300, random() % 300}; };
  const auto walker = [&] {
    return Json{
        {"max_hp", 2}, {"pos", place()}, {"speed", 0.3}, {"go", {{"to", {place(), place()}}}}};
  };
  Json crowd;
  while (crowd.size() < 1'500) crowd.push_back(walker());
  peer.call("spawn", {{"monsters", crowd}});
  Peer viewer(server.address());
  const auto query_of = [](int id) {
    return Json{{"fields", {"hp"}}, {"where", {{"near", {{"id", id}, {"radius", 50}}}}}};
  };
  std::map<int, Json> views;
  for (int id = 1; id <= 3; ++id) {
    Json view = query_of(id);
    view["delta"] = true;
    const Json result = viewer.call("subscribe", view);
    views[result["subscription"]] = model::sorted_by_id(result["monsters"]);
  }
  std::size_t most = 0;
  for (int tick = 0; tick < 120; ++tick) {
    if (tick % 3 == 0)
      peer.call("move", {{"moves",
                          {{1 + (random() % (tick % 30 == 0 ? 3 : 1'500)), random() % 300, 150}}}});
    if (tick % 4 == 0) peer.call("spawn", {{"monsters", {walker(), walker()}}});
    peer.call("damage", {{"id", 4 + (random() % 1'500)}, {"amount", tick % 3}});
    call("step");
    for (Json line = viewer.exchange(request("ping")); line.contains("method");
         line = viewer.read()) {
      Json& rows = views.at(line["params"]["subscription"]);
      rows = model::with_changes(rows, line["params"]);
    }
    const Json everyone = call("lowest", R"({"count":10000,"fields":["hp","pos"]})")["monsters"];
    for (const auto& [id, rows] : views) {
      const model::Point centre =
          model::exactly(model::read_position(monster(static_cast<std::uint64_t>(id))["pos"]));
      Json::array_t inside;
      for (const Json& row : everyone) {
        if (model::gap(model::exactly(model::read_position(row["pos"])), centre) <= 50)
          inside.push_back({{"id", row["id"]}, {"hp", row["hp"]}});
      }
      REQUIRE(rows == model::sorted_by_id(inside));
      most = std::max(most, inside.size());
    }
  }
  CHECK(most > 100);
}

}  // namespace
}  // namespace lasthit::test
