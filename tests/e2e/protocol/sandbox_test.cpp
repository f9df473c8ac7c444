// Scripts that try to hang the server, to keep state, or to differ between runs.
#include "tests/support/scripted.hpp"

namespace lasthit::test {
namespace {

TEST_CASE_FIXTURE(Scripted, "whatever would run long or grow large passes its budget") {
  spawn(R"([{"max_hp":5}])");
  for (const std::string body : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "pcall(function() while true do end end)",
           "xpcall(error, function() while true do end end)",
           "local _ <close> = setmetatable({}, {__close = function() while true do end end})",
           "local s = 'x' while true do s = s .. s end",
           "pcall(string.rep, 'x', 1 << 40)",
           "string.rep('', 1 << 40)",
           "local t = {} for at = 1, 1e9 do t[at] = {at, at, at} end",
           "local s = ('x'):rep(1 << 20) local t = {} for at = 1, 1e9 do t[at] = s .. at end",
           "local a, b = ('x'):rep(1 << 22), ('x'):rep(1 << 22) while a == b and a <= b do end",
           "('a'):rep(120):find(('a*'):rep(9) .. 'b')",
           "('a'):rep(60):gsub(('a?'):rep(60) .. ('a'):rep(60), '')",
           "for _ in ('a'):rep(5000):gmatch('a-a-a-b') do end",
           "('a'):rep(20000):gsub('', ('%0'):rep(10000))",
           "('a'):rep(300):find('%w+%a+[a-z]+.-b')",
           "table.move({}, 1, 1 << 40, 2)",
           "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1 << 40)",
           "table.insert(setmetatable({}, {__len = function() return 1 << 40 end}), 1, 1)",
           "table.sort({3, 2, 1}, function() while true do end end)",
           "local function f(...) return f(1, ...) end f()",
           "local t = {} for _ = 1, 30 do t = {t, t} end return t",
           "while true do world.spawn{monsters = {{max_hp = 1}}} end",
           "while true do world.list() end",
           "while true do print(('x'):rep(60000)) end",
       }) {
    INFO(body);
    CHECK(reason_of("world.damage{id = 1, amount = 1}; " + body) == Json("script_budget"));
  }
  CHECK(column(world()["monsters"], "hp") == Json::array({5}));
}

TEST_CASE_FIXTURE(Scripted, "the empty slots of a table are paid for") {
  const std::string walks = " for _ = 1, 40000 do next(t) end";
  CHECK(reason_of("local t = {}" + walks).is_null());
  CHECK(reason_of("local t = {} for at = 1, 200000 do t[at] = 1 end "
                  "for at = 1, 200000 do t[at] = nil end" +
                  walks) == Json("script_budget"));
}

TEST_CASE_FIXTURE(Scripted, "ordinary text fits the budget") {
  CHECK(evaluate("return {('give sword 10 to bob right now please'):match("
                 "'(%w+) (%w+) (%d+)%s+(%w+) (%w+)')}") ==
        Json{"give", "sword", "10", "to", "bob"});
  CHECK(evaluate("local n = 0 for _ in ('word '):rep(1000):gmatch('%S+') do n = n + 1 end "
                 "return n") == Json(1'000));
  CHECK(evaluate(
            R"(local plain, x = "\027[0m\\0", 0 for _ = 1, 1000000 do x = x + 1 end return x)") ==
        Json(1'000'000));
}

TEST_CASE_FIXTURE(Scripted, "garbage from earlier calls does not change a call's outcome") {
  for (const int garbage : {0, 3'000, 20'000}) {
    load(
        "function game.run(n) local t = {} for at = 1, n do t[at] = {"
        "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16} end "
        "for _ = 1, 150000 do local _ = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16} end end "
        "function game.litter(n) local t = {} for at = 1, n do t[at] = {} end end");
    value_of("litter", garbage);
    CHECK(reply_of("run", 115'000).contains("error"));
  }
}

TEST_CASE_FIXTURE(Scripted, "an error in a library names its line, even in a tail call") {
  for (const std::string fault : {"string.format('%d', 1.5)", "table.concat({{}})"}) {
    load("function game.run()\n\nreturn " + fault + " end");
    CHECK(reply_of("run")["error"]["message"].get<std::string>().starts_with("script:3:"));
  }
}

TEST_CASE_FIXTURE(Scripted, "recursion without end is an error") {
  for (const char* body : {
           "local function f() return 1 + f() end f()",
           "return setmetatable({}, {__index = function(t, key) return t[key + 1] + 1 end})[1]",
           "local function f() assert(pcall(f)) end f()",
           "local function f() return (('x'):gsub('.', f)) end f()",
           "local t = {} t.where = t world.lowest(t)",
       }) {
    CHECK_MESSAGE(!reason_of(body).is_null(), body);
  }
  CHECK(code("script.set", Json{{"source", "return " + std::string(100'000, '{')}}.dump()) ==
        -32007);
}

TEST_CASE_FIXTURE(Scripted, "a script has only what is listed") {
  CHECK(evaluate("local names = {} for name in pairs(_G) do names[#names + 1] = name end "
                 "return table.concat(names, ' ')") ==
        Json("LASTHIT_LENGTH LASTHIT_SPREAD _G _VERSION assert error getmetatable ipairs math next "
             "pairs pcall print rawequal rawget rawlen rawset select setmetatable string table "
             "tonumber tostring type utf8 world xpcall"));
  for (const char* body : {"('').dump(print)", "math.randomseed(1)", "('%p'):format({})",
                           "setmetatable({}, {__gc = print})", "setmetatable({}, {__mode = 'k'})",
                           "getmetatable('').__index = {}", "world.step()", "world.script.set{}"}) {
    CHECK_MESSAGE(reason_of(body) == Json("script_failed"), body);
  }
}

TEST_CASE_FIXTURE(Scripted, "nothing that a call does to Lua reaches the next") {
  for (const std::string change : {
           "count = 9",
           "seen = 9",
           "kept.n = 9",
           "kept.inner.n = 9",
           "rawset(kept, 'n', 9)",
           "table.insert(kept, 9)",
           "math.pi = 9",
           "string.len = print",
           "game.look = nil",
           "setmetatable(kept, nil)",
           "getmetatable(kept).__index = {other = 9}",
           "_ENV = {}",
           "bump()",
           "for _ in words do end",
           "world.data.get = nil",
       }) {
    INFO(change);
    load(R"(local count, kept = 1, setmetatable({n = 1, inner = {n = 1}}, {__index = {other = 1}})
      local bump, words = nil, ("a b"):gmatch("%a")
      do local own = 0 bump = function() own = own + 1 return own end end
      function game.look()
        return {count, seen, kept.n, kept.inner.n, #kept, kept.other, math.pi, ("ab"):len(), bump(),
                words(), world.data.get().tick}
      end
      function game.change() )" +
         change + " end");
    const Json before = value_of("look");
    reply_of("change");
    CHECK(value_of("look") == before);
  }
}

TEST_CASE_FIXTURE(Scripted, "a frozen table reads as any other") {
  load(R"(local waves, class = {3, 1, 2, boss = true}, {}
    class.__index = class
    function class:twice() return 2 * self.n end
    function game.run()
      local keys = {}
      for key in pairs(waves) do keys[#keys + 1] = key end
      return {#waves, keys, {table.unpack(waves)}, next(waves), setmetatable({n = 4}, class):twice()}
    end)");
  CHECK(value_of("run") == R"([3,[1,2,3,"boss"],[3,1,2],1,8])"_json);
}

TEST_CASE("orders, lengths, texts and random numbers are the same in every process") {
  const std::string body = R"(
    local keys, order = {}, {}
    for at = 1, 50 do keys["k" .. at] = at keys[{at}] = -at end
    for _, value in pairs(keys) do order[#order + 1] = value end
    local ties = {}
    for at = 1, 500 do ties[at] = at end
    table.sort(ties, function(a, b) return a % 2 < b % 2 end)
    local holes = {a = 1, b = 2, c = 3}
    for _, at in ipairs{1, 2, 4, 8, 9} do holes[at] = at end
    return {order = order, ties = ties, holes = #holes, first = next(keys),
            shown = tostring({}) .. tostring(print) .. ("%s"):format({}), less = "Z" < "a",
            drawn = {math.random(1 << 40), math.random(), math.random(-3, 3)}})";
  Scripted first;
  const Json value = first.evaluate(body);
  CHECK(Scripted({empty_world().arguments, {{"LC_ALL", "en_US.UTF-8"}}}).evaluate(body) == value);
  check_members(value, R"({"shown":"tablefunctiontable","less":true,"first":"k1"})");
  CHECK(Json{value["order"][1], value["order"][50], value["ties"][1], value["ties"][250]} ==
        Json{10, -1, 4, 1});
  CHECK(first.evaluate(body)["drawn"] != value["drawn"]);
  CHECK(Scripted(empty_world({"--seed", "77"})).evaluate(body)["drawn"] != value["drawn"]);
}

TEST_CASE_FIXTURE(Scripted, "the library's own functions give what Lua's would") {
  const char* const body = R"lua(
    local list = {1, 2, 3}
    table.insert(list, 4) table.insert(list, 1, 0)
    local removed = {table.remove(list, 2), table.remove(list), table.remove({})}
    table.move(list, 1, 2, 2)
    local pairs_of = {}
    for a, b in ("a=1, b=2"):gmatch("(%w)=(%w)") do pairs_of[a] = tonumber(b) end
    local function count(...) return select("#", ...) end
    return {list, removed, pairs_of, count(nil, nil), -#"#..." // 1, #list + 1,
            ("%5.1f%%p"):format(1), {xpcall(error, string.upper, "x", 0)}})lua";
  CHECK(evaluate(body) == R"([[0,0,2],[1,4],{"a":1,"b":2},2,-4,4,"  1.0%p",[false,"X"]])"_json);
}

}  // namespace
}  // namespace lasthit::test
