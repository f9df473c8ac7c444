// Many worlds in one server, their files and their replays.
#include "tests/support/worlds.hpp"

#include "tests/support/wait.hpp"

namespace lasthit::test {
namespace {

struct ManyWorlds : Connected {
  explicit ManyWorlds(Arguments more = {})
      : Connected(empty_world(with_threads(std::move(more)))) {}
  static Arguments with_threads(Arguments more) {
    more.insert(more.end(), {"--threads", "3"});
    return more;
  }

  Peer make(const std::string& name, Json params = Json::object()) {
    params["name"] = name;
    peer.call("worlds.create", params);
    return peer_in(server, name);
  }
};

TEST_CASE_FIXTURE(ManyWorlds,
                  "worlds share nothing, are spread over the threads, and are listed by name") {
  Peer b = make("b", {{"k", 3}, {"flags", {"Wet"}}});
  Peer a = make("a-1_", {{"tick_rate", 0}});
  CHECK(b.call("spawn", crowd(2, {{"max_hp", 5}, {"flags", "Wet"}}))["ids"] == Json{1, 2});
  CHECK(reason_for(a, "spawn", crowd(1, {{"max_hp", 5}, {"flags", "Wet"}})) == "unknown_flag");
  a.call("step", {{"ticks", 7}});
  CHECK(a.call("ping")["epoch"] != b.call("ping")["epoch"]);
  check_members(b.call("info"), R"({"k":3,"monsters":2,"tick":0})");
  CHECK(b.call("info")["starts"].size() == 1);

  const Json listed = a.call("worlds.list");
  CHECK(listed["tick"] == Json(0));
  CHECK(column(listed["worlds"], "name") == Json{"a-1_", "b", "default"});
  CHECK(column(listed["worlds"], "tick") == Json{7, 0, 0});
  CHECK(column(listed["worlds"], "monsters") == Json{0, 2, 0});
  CHECK(column(listed["worlds"], "connections") == Json{1, 1, 1});
  CHECK(column(listed["worlds"], "thread") == Json{1, 2, 0});
  CHECK(column(call("worlds.list", R"({"after":"a-1_","count":1})")["worlds"], "name") ==
        Json::array({"b"}));
}

TEST_CASE_FIXTURE(ManyWorlds, "what cannot be made or dropped is refused by its cause") {
  make("a");
  CHECK(reason_for(peer, "worlds.create", {{"name", "a"}}) == "world_exists");
  CHECK(reason_for(peer, "worlds.create", {{"name", "b"}, {"from", "c"}}) == "no_such_world");
  CHECK(reason_for(peer, "worlds.drop", {{"name", "b"}}) == "no_such_world");
  CHECK(reason_for(peer, "worlds.drop", {{"name", "default"}}) == "default_world");
  for (const char* params : {R"({"name":"A"})", R"({"name":""})", R"({"name":"../b"})",
                             R"({"name":"b","tick_rate":0.0001})",
                             R"({"name":"b","flags":["Boss"]})", R"({"name":"b","flags":"1st"})"})
    CHECK_MESSAGE(code("worlds.create", params) == -32602, params);
  CHECK(call("worlds.list")["worlds"].size() == 2);
}

TEST_CASE_FIXTURE(ManyWorlds,
                  "requests behind a use run in the new world, and behind a failed one in none") {
  make("a");
  const std::string spawn = request("spawn", crowd(1).dump());
  call("subscribe");
  const Json batch = peer.exchange("[" + request("use", R"({"world":"a"})") + "," + spawn + "," +
                                   request("step") + "]");
  CHECK(batch.at(2)["result"]["tick"] == Json(1));
  for (const char* params : {R"({"world":"none"})", R"({"world":5})"}) {
    call("use", R"({"world":"a"})");
    peer.send_line(request("use", params) + "\n" + spawn);
    CHECK(code_of(peer.read()) != 0);
    CHECK(peer.read()["error"]["data"]["reason"] == Json("no_such_world"));
    CHECK(call("ping")["tick"] == Json(0));
  }
  CHECK(column(call("worlds.list")["worlds"], "monsters") == Json{1, 0});
}

TEST_CASE_FIXTURE(ManyWorlds,
                  "a drop puts its connections in no world, even if the name comes back") {
  Peer a = make("a");
  a.call("subscribe");
  const Json first = call("worlds.drop", R"({"name":"a","once":["w",1]})");
  check_members(a.read()["params"], R"({"dropped":true})");
  make("a");
  CHECK(call("worlds.drop", R"({"name":"a","once":["w",1]})") == first);
  CHECK(reason_for(a, "lowest") == "no_such_world");
  a.call("use", {{"world", "a"}});
  CHECK(reason_for(a, "lowest").empty());
}

TEST_CASE_FIXTURE(ManyWorlds,
                  "a change of rate starts and stops the clock, and subscribers hear of it") {
  make("a");
  for (const char* name : {"a", "default"}) {
    Peer inside = peer_in(server, name);
    inside.call("subscribe");
    peer.call("worlds.set", {{"name", name}, {"tick_rate", 500}});
    CHECK(inside.read() ==
          R"({"jsonrpc":"2.0","method":"clock","params":{"tick":0,"tick_rate":500}})"_json);
    CHECK(reason_for(inside, "step") == "clock_running");
    CHECK(wait_until([&] { return inside.call("ping")["tick"] > 3; }));
    peer.call("worlds.set", {{"name", name}, {"tick_rate", 0}});
    const int tick = inside.read()["params"]["tick"];
    CHECK(inside.call("step")["tick"] == Json(tick + 1));
  }
}

TEST_CASE_FIXTURE(ManyWorlds,
                  "a copy has the world as it is, but not its deaths, writers or seed") {
  Peer a = make("a", {{"k", 4}});
  a.call("script.set", {{"source", "return {roll = function() return math.random(1 << 50) end}"}});
  a.call("spawn", crowd(3, R"({"max_hp":9,"speed":1,"go":{"direction":[1,2]}})"_json));
  const Json kill = R"({"id":1,"amount":9,"once":["w",5]})"_json;
  a.call("damage", kill);
  a.call("step");
  Peer b = make("b", {{"from", "a"}});
  CHECK(b.call("digest") == a.call("digest"));
  check_members(b.call("deaths"), R"({"deaths":[],"missed":1})");
  check_members(b.call("info"), R"({"k":4,"last_death":1})");
  CHECK(b.call("damage", kill)["missing"] == Json::array({1}));
  CHECK(b.call("call", {{"name", "roll"}}) != a.call("call", {{"name", "roll"}}));

  peer.call("worlds.import", file_of(peer, "a", {{"name", "c"}}));
  Peer c = peer_in(server, "c");
  CHECK(c.call("damage", kill)["killed"] == Json::array({1}));
  CHECK(c.call("deaths")["deaths"] == a.call("deaths")["deaths"]);
  CHECK(c.call("call", {{"name", "roll"}}) == a.call("call", {{"name", "roll"}}));
}

TEST_CASE("the limits on worlds, on all monsters and on one world's memory each spare the rest") {
  ManyWorlds game({"--max-worlds", "3", "--max-monsters", "6000", "--world-memory", "1"});
  Peer a = game.make("a");
  a.call("spawn", crowd(3'500));
  CHECK(reason_for(game.peer, "worlds.create", {{"name", "b"}, {"from", "a"}}) ==
        "too_many_monsters");
  CHECK(reason_for(game.peer, "spawn", crowd(2'501)) == "too_many_monsters");
  CHECK(reason_for(a, "spawn", crowd(1'000)) == "world_full");
  Json update = R"({"monsters":[{"data":{}}]})"_json;
  update["monsters"][0]["data"]["a"] = std::string(200, 'x');
  for (int id = 1; update["monsters"][0]["id"] = id, reason_for(a, "update", update).empty(); ++id)
    REQUIRE(id < 1'000);
  CHECK(summary_of(a, "a")["bytes"] <= 1 << 20);
  a.call("cast", {{"count", 3'500}, {"damage", 100}});
  CHECK(a.call("deaths")["missed"] > 0);
  a.call("spawn", crowd(3'500));

  game.make("b");
  CHECK(reason_for(game.peer, "worlds.create", {{"name", "c"}}) == "too_many_worlds");
  game.call("worlds.drop", R"({"name":"a"})");
  CHECK(reason_for(game.peer, "spawn", crowd(6'000)).empty());
}

TEST_CASE("generated monsters count against the limit on all worlds from the start") {
  Connected game(Launch{{"--tick-rate", "0", "--max-monsters", "10000"}});
  game.call("worlds.create", R"({"name":"a"})");
  game.call("use", R"({"world":"a"})");
  CHECK(reason_for(game.peer, "spawn", crowd(1)) == "too_many_monsters");
}

TEST_CASE("a full recording stops and says so, and its world goes on") {
  ManyWorlds game({"--world-memory", "1"});
  Peer a = game.make("a", {{"record", true}});
  for (int round = 0; round < 1'500; ++round) {
    a.call("data.set", {{"data", {{"a", std::string(200, 'x')}}}});
    a.call("step");
  }
  const Json history = summary_of(a, "a")["history"];
  CHECK(history["full"] == Json(true));
  CHECK(history["last_tick"] < 1'500);
  game.peer.call("worlds.import",
                 file_of(a, "a", {{"name", "b"}, {"replay", true}, {"at", history["last_tick"]}}));
  CHECK(contains(game.server.process().err(), "recording"));
}

TEST_CASE_FIXTURE(ManyWorlds, "a damaged file, or a page out of turn, makes nothing") {
  make("a").call("spawn", crowd(20));
  const Json sound = file_of(peer, "a", {{"name", "b"}});
  const std::string text = sound["bytes"];
  for (std::size_t at = 0; at + 4 < text.size(); at += 4) {
    Json damaged = sound;
    damaged["bytes"] = std::string(text).replace(at, 1, text[at] == 'A' ? "B" : "A");
    REQUIRE(reason_for(peer, "worlds.import", damaged) == "bad_file");
    damaged.update({{"bytes", text.substr(0, at)}, {"size", at / 4 * 3}});
    REQUIRE(reason_for(peer, "worlds.import", damaged) == "bad_file");
  }
  CHECK(reason_for(peer, "worlds.import",
                   {{"name", "b"}, {"size", 9}, {"offset", 3}, {"bytes", "AAAA"}}) ==
        "no_transfer");
  CHECK(reason_for(peer, "worlds.export", {{"name", "a"}, {"offset", 3}}) == "no_transfer");
  CHECK(reason_for(peer, "worlds.import", file_of(peer, "a", {{"name", "b"}, {"replay", true}})) ==
        "no_history");
  CHECK(call("worlds.list")["worlds"].size() == 2);
}

constexpr const char* match_rules = R"(return {
  on_tick = function(tick)
    if tick % 10 > 0 then return end
    world.spawn{monsters = {{max_hp = math.random(40, 90), speed = 0.5, go = {path = "lane"}}}}
  end,
  shoot = function(tower)
    world.cast{count = 1, by = "remaining", damage = math.random(60), source = tower, where = {team = 0}}
    return math.random(2, 6)
  end,
  on_arrive = function(event) world.despawn{ids = {event.id}} end,
  on_death = function(death) world.emit("gold", death.seq) end})";

TEST_CASE_FIXTURE(ManyWorlds,
                  "a recorded match of ten minutes replays to the same digest at every tick") {
  constexpr int ticks = 10 * 60 * 20;
  Peer match = make("match", {{"record", true}});
  match.call("path.set", R"({"name":"lane","points":[[0,0],[30,0],[30,30]]})"_json);
  match.call("script.set", {{"source", match_rules}});
  match.call("spawn", crowd(1, {{"max_hp", 1}, {"team", 1}}));
  match.call("effect.add",
             R"({"ids":[1],"effect":{"name":"gun","on_pulse":"shoot","every":1}})"_json);
  const auto digest_and_step = [](Peer& world) {
    return world.exchange("[" + request("digest") + "," + request("step") + "]").at(0).at("result");
  };
  Json::array_t digests;
  for (int tick = 0; tick < ticks; ++tick) {
    if (tick % 100 == 50) match.call("cast", {{"count", 3}, {"heal", 5}});
    digests.push_back(digest_and_step(match));
  }
  const Json file = file_of(peer, "match", {{"name", "again"}, {"replay", true}});
  MESSAGE("the file has ", file["size"].dump(), " bytes, for ",
          match.call("info")["last_death"].dump(), " deaths");
  peer.call("worlds.import", file);

  Peer again = peer_in(server, "again");
  CHECK(reason_for(again, "spawn", crowd(1)) == "replay");
  for (const Json& digest : digests) REQUIRE(digest_and_step(again) == digest);
  CHECK(reason_for(again, "step") == "end_of_replay");
  call("worlds.seek", R"({"name":"again","tick":777})");
  CHECK(peer_in(server, "again").call("digest") == digests[777]);
  CHECK(make("what-if", {{"from", "again"}}).call("spawn", crowd(1))["tick"] == Json(777));
}

TEST_CASE_FIXTURE(ManyWorlds, "a recorded world's history opens as a replay, with no file") {
  Peer match = make("match", {{"record", true}});
  match.call("step");
  match.call("spawn", crowd(3));
  const Json digest = match.call("digest");
  match.call("step");

  Peer again = make("again", {{"from", "match"}, {"replay", true}});
  check_members(again.call("info"), R"({"tick":0,"tick_rate":0,"monsters":0,"replay":true})");
  again.call("step");
  CHECK(again.call("digest") == digest);
  const Json running = {{"from", "match"}, {"replay", true}, {"tick_rate", 500}};
  Peer played = make("played", running);
  CHECK(wait_until([&] { return played.call("info")["monsters"] == 3; }));

  for (const auto& [params, reason] :
       {std::pair(R"({"name":"b","replay":true})", "conflicting_parameters"),
        {R"({"name":"b","from":"match","replay":true,"seed":1})", "conflicting_parameters"},
        {R"({"name":"b","from":"default","replay":true})", "no_history"}})
    CHECK(reason_for(peer, "worlds.create", Json::parse(params)) == reason);
}

TEST_CASE("worlds with one script share none of its state, and each hears it load") {
  Connected game(empty_world({"--threads", "1"}));
  const Json script = {{"source", R"(local calls = 0; print("hello")
    return {count = function() calls = calls + 1; return {calls, world.tick()} end})"}};
  game.peer.call("script.set", script);
  game.call("worlds.create", R"({"name":"copy","from":"default"})");
  Peer copy = peer_in(game.server, "copy");
  copy.call("step", {{"ticks", 5}});
  CHECK(copy.call("call", {{"name", "count"}})["value"] == Json{1, 5});
  CHECK(game.call("call", R"({"name":"count"})")["value"] == Json{1, 0});

  copy.call("subscribe", {{"events", true}});
  copy.call("script.set", script);
  game.call("script.set", R"({"source":""})");
  copy.call("step");
  CHECK(column(copy.read()["params"]["events"], "text") == Json::array({"hello"}));
  CHECK(copy.call("call", {{"name", "count"}})["value"] == Json{1, 6});
}

TEST_CASE("a world that has filled its memory in any way can still be copied") {
  Json resisters = Json::array();
  for (int type = 0; type < 4'000; ++type)
    resisters.push_back({{"max_hp", 1}, {"resist", {{"t" + std::to_string(type), 1}}}});
  Connected game(empty_world({"--world-memory", "1"}));
  game.peer.call("worlds.create", {{"name", "a"}});
  Peer inside = peer_in(game.server, "a");
  CHECK(reason_for(inside, "spawn", {{"monsters", resisters}}) == "world_full");
  while (reason_for(inside, "spawn", crowd(10, {{"max_hp", 1'000}, {"ledger", true}})).empty()) {
  }
  for (int source = 0; source < 256; ++source)
    inside.call("cast", {{"count", 10'000}, {"damage", 1}, {"source", source}});
  CHECK(reason_for(game.peer, "worlds.create", {{"name", "b"}, {"from", "a"}}).empty());
}

TEST_CASE("a full recording ends with a whole tick") {
  Connected game(empty_world({"--world-memory", "1"}));
  game.peer.call("worlds.create", {{"name", "a"}, {"record", true}});
  Peer inside = peer_in(game.server, "a");
  inside.call("spawn", crowd(1, {{"max_hp", 1'000'000'000}}));
  std::vector<Json> digests;
  while (!summary_of(inside, "a")["history"].value("full", false)) {
    for (int turn = 0; turn < 7; ++turn)
      inside.call("damage", {{"hits", Json::array_t(1'000, {1, 1})}});
    digests.push_back(inside.call("digest")["digest"]);
    inside.call("step");
  }
  const std::size_t last = summary_of(inside, "a")["history"]["last_tick"];
  inside.call("worlds.import",
              file_of(inside, "a", {{"name", "b"}, {"replay", true}, {"at", last}}));
  CHECK(peer_in(game.server, "b").call("digest")["digest"] == digests.at(last));
}

}  // namespace
}  // namespace lasthit::test
