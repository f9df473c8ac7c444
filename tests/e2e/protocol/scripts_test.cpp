// Calls, the `world` library and hooks.
#include "tests/support/scripted.hpp"

namespace lasthit::test {
namespace {

TEST_CASE_FIXTURE(Scripted, "a script is set, read back, replaced and taken away") {
  CHECK(reply_of("b")["error"]["data"]["reason"] == Json("no_such_function"));
  const std::string source =
      "return {b = function() return 1 end, B = print, on_tick = type, n = 5}";
  CHECK(peer.call("script.set", {{"source", source}})["functions"] ==
        R"(["B","b","on_tick"])"_json);
  for (const char* broken : {"return {", "error('no')", "return 5", "world.tick()", "math.random()",
                             "while true do end", "\x1bLua"}) {
    CHECK_MESSAGE(code("script.set", Json{{"source", broken}}.dump()) == -32007, broken);
  }
  CHECK(call("script.get")["source"] == Json(source));
  CHECK(value_of("b") == Json(1));
  for (const char* name : {"n", "on_tick", "other"}) CHECK(code_of(reply_of(name)) == -32003);
  CHECK(call("script.set", R"({"source":""})")["functions"].empty());
  CHECK(code_of(reply_of("b")) == -32003);
}

TEST_CASE_FIXTURE(Scripted,
                  "a script with a byte order mark and Windows line ends keeps its lines") {
  peer.call("script.set",
            {{"source", "\uFEFF-- a\r\nreturn {f = function()\r\nerror('x') end}\r\n"}});
  CHECK(message_of(reply_of("f")) == "script:3: x");
}

TEST_CASE_FIXTURE(Scripted, "an error has the script's line, and its traceback") {
  load("\nlocal function inner() world.damage{id = 1} end\nfunction game.outer()\ninner()\nend");
  const Json error = reply_of("outer")["error"];
  CHECK(error["code"] == Json(-32007));
  CHECK(error["message"].get<std::string>().starts_with("script:2: "));
  CHECK(lines_of(error["data"]["traceback"]).at(1).starts_with("script:4: "));
}

TEST_CASE_FIXTURE(Scripted, "values pass between JSON and Lua") {
  const Json value = R"({"a":[1,null,2.5,"é\u0000",true],"b":{"c":-9007199254740993}})"_json;
  CHECK(evaluate("return args", value) == value);
  CHECK(evaluate("return {math.type(args[1]), math.type(args[2])}", {2.0, 2.5}) ==
        R"(["integer","float"])"_json);
  CHECK(evaluate("return {}") == Json::array());
  CHECK(!reply_of("run").contains("error"));
  load("function game.run() end");
  CHECK(!reply_of("run")["result"].contains("value"));
  for (const char* body : {"local t = {} t[1] = t return t", "return print", "return 0/0",
                           "return {1, a = 2}", "return {[0] = 1}", "return '\\xff'"}) {
    CHECK_MESSAGE(reason_of(body) == Json("script_failed"), body);
  }
  CHECK(reason_of("return {[1 << 40] = 1}") == Json("script_budget"));
}

TEST_CASE_FIXTURE(Scripted, "each method gives a script what it gives a client") {
  const Json calls = R"([
    ["path.set",{"name":"lane","points":[[0,0],[9,0.5]]}],
    ["spawn",{"monsters":[{"max_hp":90,"flags":"Elite|Boss","resist":{"fire":10},"data":{"a":1.5},
      "speed":0.1,"go":{"path":"lane"},"ledger":true},{"max_hp":9,"kind":"Imp","data":{"a":true},"home":[1,2]}]}],
    ["update",{"monsters":[{"id":2,"home":[],"resist":{},"go":{"chase":{"team":[0,1]}}}]}],
    ["move",{"moves":[[2,0.1,5]]}], ["damage",{"id":1,"amount":9,"type":"fire","source":7}],
    ["heal",{"hits":[[1,2],[8,1]],"detail":true}],
    ["effect.add",{"ids":[1],"source":3,"effect":{"name":"Burn","damage":1,"every":2,"times":3}}],
    ["effect.list",{"id":1}], ["effect.remove",{"ids":[1],"name":"burn"}], ["get",{"ids":[1,2,3]}],
    ["lowest",{}], ["lowest",{"full":true}], ["lowest",{"fields":["pos","data.a","motion"]}],
    ["cast",{"count":1,"damage":50,"by":"hp","fields":["kind"],"source":1}], ["deaths",{}],
    ["list",{}], ["data.set",{"data":{"a":"b"}}], ["data.get",{}], ["path.list",{}],
    ["despawn",{"ids":[1]}], ["path.remove",{"name":"lane"}]])"_json;
  Connected plain;
  for (const Json& each : calls) {
    const std::string method = each[0];
    Json result = evaluate("return world." + method + "(args)", each[1]);
    if (result.contains("epoch")) result["epoch"] = plain.call("ping")["epoch"];
    CHECK(result == plain.peer.call(method, each[1]));
  }
}

TEST_CASE_FIXTURE(Scripted, "a refusal can be caught, and the call goes on") {
  CHECK(evaluate(R"(
    world.spawn{monsters = {{id = 1, max_hp = 5}}}
    local _, taken = pcall(world.spawn, {monsters = {{id = 1, max_hp = 5}}})
    local _, unknown = pcall(world.heal, {id = 1, amuont = 1})
    return {taken.code, taken.reason, unknown.code, #world.list().monsters})") ==
        R"([-32003,"id_taken",-32602,1])"_json);
}

TEST_CASE_FIXTURE(Scripted, "a resent call gets its first value, and runs once") {
  load("function game.add() return world.spawn{monsters = {{max_hp = 1}}}.ids end");
  const Json first = call("call", R"({"name":"add","args":{"a":1,"b":2.0},"once":["w",1]})");
  CHECK(peer.exchange(request(
            "call", R"({"once":["w",1],"name":"add","args":{"b":2, "a":1}})"))["result"] == first);
  CHECK(call("info")["monsters"] == Json(1));
}

TEST_CASE_FIXTURE(Scripted,
                  "hooks run after their cause, in order, and what they cause comes last") {
  spawn(R"([{"max_hp":5},{"max_hp":5},{"max_hp":5}])");
  load(R"(
    function game.on_damage(event) print("damage", event.id) end
    function game.on_death(death)
      print("death", death.id, death.overkill)
      if death.id == 1 then world.damage{id = 3, amount = 9} end
    end
    function game.on_tick(tick) print("tick", tick) end)");
  call("subscribe", R"({"events":true,"kinds":["print"]})");
  CHECK(call("damage", R"({"hits":[[1,6],[2,1]]})")["killed"] == Json::array({1}));
  CHECK(call("info")["monsters"] == Json(1));
  CHECK(column(step_for_events(), "text") ==
        Json{"damage\t1", "death\t1\t1", "damage\t2", "damage\t3", "death\t3\t4", "tick\t1"});
}

TEST_CASE_FIXTURE(Scripted, "a hook that fails is undone and told of, and its cause stands") {
  spawn(R"([{"max_hp":5}])");
  load("function game.on_damage() world.heal{id = 1, amount = 9} world.emit('x') error('no') end");
  call("subscribe", R"({"events":true})");
  call("damage", R"({"id":1,"amount":2})");
  const Json events = step_for_events();
  CHECK(column(events, "event") == Json{"damage", "script_error"});
  check_members(events.at(1), R"({"function":"on_damage","message":"script:1: no"})");
  CHECK(monster(1)["hp"] == Json(3));
}

TEST_CASE_FIXTURE(Scripted, "a pulse calls its function, which may move the next one") {
  spawn(R"([{"max_hp":5},{"max_hp":5}])");
  load(R"(function game.beat(id, source)
    world.emit("beat", {world.tick(), source}, id)
    world.effect.remove{ids = {2}, name = "Beat"}
    return world.tick() == 2 and 5
  end)");
  call(
      "effect.add",
      R"({"ids":[1,2],"source":7,"effect":{"name":"Beat","on_pulse":"beat","every":2,"times":3}})");
  call("subscribe", R"({"events":true,"ids":[1,2],"kinds":["emit"]})");
  Json beats = Json::array();
  for (int tick = 1; tick <= 12; ++tick) {
    for (const Json& event : step_for_events()) beats.push_back({event["id"], event["data"]});
  }
  CHECK(beats == R"([[1,[2,7]],[1,[7,7]],[1,[9,7]]])"_json);
}

TEST_CASE_FIXTURE(Scripted, "a chain of 1,000 hooks runs whole, and an endless one ends") {
  spawn(R"([{"max_hp":1001},{"max_hp":1000000000}])");
  load("function game.on_damage(event) world.damage{id = event.id, amount = 1} end");
  call("subscribe", R"({"events":true,"kinds":["script_error"]})");
  call("damage", R"({"id":1,"amount":1})");
  CHECK(call("info")["last_death"] == Json(1));
  CHECK(step_for_events().empty());
  call("damage", R"({"id":2,"amount":1})");
  CHECK(step_for_events().size() == 1);
}

TEST_CASE_FIXTURE(Scripted, "the usual budget has room for a long loop, and for a large spawn") {
  CHECK(evaluate("local sum = 0 for at = 1, 1000000 do sum = sum + at end return sum") ==
        Json(500'000'500'000));
  CHECK(evaluate(R"(local all = {}
    for at = 1, 10000 do all[at] = {max_hp = at, kind = "Imp", pos = {at, 1}, team = 2} end
    return #world.spawn{monsters = all}.ids)") == Json(10'000));
  const char* const longer = "for _ = 1, 12000000 do end";
  CHECK(reason_of(longer) == Json("script_budget"));
  CHECK(Scripted(empty_world({"--script-budget", "20000000"})).reason_of(longer).is_null());
}

TEST_CASE_FIXTURE(Scripted, "a last pulse does not reach a new monster with the same id") {
  load(R"(function game.renew()
            world.despawn{ids = {2}} world.spawn{monsters = {{id = 2, max_hp = 9}}} end
          function game.fail()
            world.despawn{ids = {3}} world.spawn{monsters = {{id = 3, max_hp = 9}}} error() end
          function game.sting(id) world.damage{id = id, amount = 5} end)");
  spawn(R"([{"max_hp":100},{"max_hp":100},{"max_hp":100}])");
  for (const auto& [id, name] : {std::pair{1, "renew"}, {1, "fail"}, {2, "sting"}, {3, "sting"}}) {
    const Json effect{{"name", name}, {"on_pulse", name}, {"every", 1}, {"times", 1}};
    peer.call("effect.add", {{"ids", {id}}, {"effect", effect}});
  }
  call("step");
  CHECK(column(call("list")["monsters"], "hp") == Json{100, 9, 95});
}

}  // namespace
}  // namespace lasthit::test
