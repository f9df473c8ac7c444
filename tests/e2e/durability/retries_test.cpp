// Resends and starts, across kills and restored backups.
#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

Json refusal(Connected& game, const std::string& method, const std::string& params) {
  const Json error = game.peer.exchange(request(method, params)).at("error");
  CHECK(error.at("code") == -32004);
  return error.at("data");
}

TEST_CASE("each kind of write gets its first result again, also after a kill and a snapshot") {
  const std::vector<std::pair<std::string, Json>> writes{
      {"spawn", R"({"monsters":[{"max_hp":90,"floor":60},{"max_hp":5},{"max_hp":9}]})"_json},
      {"effect.add", R"({"ids":[1,7],"effect":{"name":"Ward","absorb":3}})"_json},
      {"damage", R"({"hits":[[1,50],[1,1],[2,9],[7,1]],"detail":true})"_json},
      {"step", R"({"ticks":3})"_json},
      {"heal", R"({"id":1,"amount":4,"detail":true})"_json},
      {"cast", R"({"count":2,"damage":2})"_json},
      {"cast", R"({"count":2,"heal":1})"_json},
      {"cast", R"({"count":1,"effect":{"name":"Burn","damage":1,"every":9}})"_json},
      {"update", R"({"monsters":[{"id":3,"team":2},{"id":7}]})"_json},
      {"move", R"({"moves":[[1,2,3],[7,0,0]]})"_json},
      {"effect.remove", R"({"ids":[3,7],"name":"burn"})"_json},
      {"despawn", R"({"ids":[3,7]})"_json}};
  const auto send_all = [&](Connected& game) {
    Json results;
    for (auto [method, params] : writes) {
      params["once"] = {"game", results.size()};
      results.push_back(game.peer.call(method, params));
    }
    results.push_back(game.call("digest"));
    return results;
  };
  const DataFolder data;
  Connected first(data.launch());
  const Json results = send_all(first);
  CHECK(send_all(first) == results);
  crash(first.server);
  Connected from_journal(data.launch());
  CHECK(send_all(from_journal) == results);
  from_journal.server.stop(SIGTERM);
  Connected from_snapshot(data.launch());
  CHECK(send_all(from_snapshot) == results);
}

TEST_CASE_FIXTURE(Connected, "a resend may differ in spelling, order and epoch, and no more") {
  const Json result =
      call("spawn",
           R"({"monsters":[{"max_hp":100,"pos":[1,0],"resist":{"a":1,"b":2}}],"once":["w",1]})");
  const Json again = peer.exchange(
      R"({"jsonrpc": "2.0", "id": 1, "method": "spawn", "params": {"once": ["w", 1.0], )"
      R"("epoch": "over", "monsters": [{"resist": {"b": 2, "a": 1}, "pos": [1.0, -0.0], )"
      R"("max_hp": 1e2}]}})");
  CHECK(again.at("result") == result);
  check_members(refusal(*this, "spawn", R"({"monsters":[{"max_hp":101}],"once":["w",1]})"),
                R"({"reason":"number_reused","last":1})");

  call("damage", R"({"hits":[[1,5]],"once":["w",2]})");
  for (const char* other : {R"("hits":[[1,6]])", R"("hits":[[1,5,0]])", R"("hits":[[1,5],[1,0]])",
                            R"("hits":[[1,5]],"detail":true)", R"("hits":[[1,5]],"source":0)"}) {
    CHECK(refusal(*this, "damage", std::string(R"({"once":["w",2],)") + other + "}").at("reason") ==
          "number_reused");
  }
  CHECK(refusal(*this, "heal", R"({"hits":[[1,5]],"once":["w",2]})").at("reason") ==
        "number_reused");
  CHECK(monster(1).at("hp") == 95);
}

TEST_CASE_FIXTURE(Connected, "a number that failed, and was then passed, was never applied") {
  const std::string taken = R"({"monsters":[{"id":1,"max_hp":1}],"once":["w",1]})";
  spawn(R"([{"max_hp":1}])");
  CHECK(code("spawn", taken) == -32003);
  call("despawn", R"({"ids":[1],"once":["w",2]})");
  check_members(refusal(*this, "spawn", taken), R"({"reason":"not_applied","last":2})");
}

TEST_CASE_FIXTURE(Connected, "a writer's newest 1,024 results are kept, unless one is very long") {
  const auto step = [](int n) { return R"({"once":["w",)" + std::to_string(n) + "]}"; };
  for (int n = 1; n <= 1'025; ++n) call("step", step(n));
  CHECK(call("step", step(2)).at("tick") == 2);
  check_members(refusal(*this, "step", step(1)), R"({"reason":"forgotten","last":1025})");

  const std::string many =
      R"({"once":["w",2000],"monsters":)" + array_of(40'000, R"({"max_hp":1})") + "}";
  call("spawn", many);
  CHECK(refusal(*this, "spawn", many).at("reason") == "forgotten");
  check_members(call("info"), R"({"monsters":40000})");
}

TEST_CASE("starts tell a restored backup from the world that went on") {
  const DataFolder data;
  Connected first(data.launch());
  first.spawn(R"([{"max_hp":1}])");
  first.call("step", R"({"ticks":5})");
  first.call("damage", R"({"id":1,"amount":1})");
  const Json first_start = {
      {"epoch", first.call("ping").at("epoch")}, {"tick", 0}, {"last_death", 0}};
  crash(first.server);
  const DataFolder backup;
  for (const auto& [name, bytes] : data.files()) backup.write(name, bytes);

  for (const DataFolder* folder : {&data, &backup}) {
    const Json info = Connected(folder->launch()).call("info");
    const Json own_start = {{"epoch", info.at("epoch")}, {"tick", 5}, {"last_death", 1}};
    CHECK(info.at("starts") == Json{first_start, own_start});
  }
  CHECK(Connected(data.launch()).call("info").at("starts").size() == 3);
}

}  // namespace
}  // namespace lasthit::test
