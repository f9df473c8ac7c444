// Targeting, effects, deaths, subscriptions and retries, as a game meets them on a socket.

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct Fault {
  std::string params;
  std::string named;  ///< What the error's message must mention.
};

/// Parameters with one bad member, between the JSON texts `head` and `tail`.
Fault fault(const std::string& head, const std::string& name, const std::string& value,
            const char* tail) {
  return {head + '"' + name + "\":" + value + tail, name};
}

struct Game : Connected {
  using Connected::Connected;

  Json ranked(const std::string& query) { return column(call("lowest", query)["monsters"], "id"); }
  Json digest() { return call("digest").at("digest"); }
  void hit(int id, int amount) { peer.call("damage", {{"id", id}, {"amount", amount}}); }
  /// The parameters of the next line, which must be this notification.
  Json notice(const std::string& method) {
    const Json line = peer.read();
    REQUIRE(line.value("method", "") == method);
    CHECK(!line.contains("id"));
    return line.at("params");
  }
  /// A notification would come before the reply.
  bool is_quiet() { return peer.exchange(request("ping")).contains("result"); }

  void check_refused(const std::string& method, const std::vector<Fault>& inputs,
                     int expected = -32602) {
    const Json before = digest();
    for (const Fault& input : inputs) {
      const Json reply = peer.exchange(request(method, input.params));
      INFO(method, " ", input.params.substr(0, 200), " got ", reply);
      CHECK(code_of(reply) == expected);
      if (code_of(reply) != 0) CHECK(contains(message_of(reply), input.named));
      CHECK(digest() == before);
    }
  }
};

TEST_CASE_FIXTURE(Game, "a healer finds the wounded warrior before the frail mage") {
  spawn(R"([{"max_hp":40},{"hp":60,"max_hp":300}])");
  CHECK(ranked(R"({"by":"hp"})") == "[1,2]"_json);
  CHECK(ranked(R"({"by":"percent"})") == "[2,1]"_json);
  CHECK(ranked(R"({"by":"deficit"})") == "[2,1]"_json);
}

TEST_CASE_FIXTURE(Game, "percent neither overflows nor rounds") {
  spawn(R"([{"hp":50,"max_hp":100},{"hp":30000000,"max_hp":2000000000},
            {"hp":9999999999,"max_hp":10000000000},{"hp":9999999998,"max_hp":9999999999}])");
  CHECK(ranked(R"({"by":"percent"})") == "[2,1,4,3]"_json);
}

TEST_CASE_FIXTURE(Game, "the first of two killing blows gets the one death record") {
  spawn(R"([{"max_hp":5,"kind":"Rat","team":3,"pos":[1,2]}])");
  check_members(call("damage", R"({"hits":[[1,10,1],[1,10,2]]})"), R"({"missing":[1]})");
  check_members(call("deaths"), R"({"missed":0,"deaths":[{"seq":1,"tick":0,"id":1,"kind":"Rat",
                                    "team":3,"pos":[1,2,0],"source":1,"overkill":5}]})");
}

TEST_CASE_FIXTURE(Game, "lowering max_hp leaves no hidden surplus") {
  spawn(R"([{"max_hp":1500}])");
  call("update", R"({"monsters":[{"id":1,"max_hp":1000}]})");
  hit(1, 600);
  check_members(monster(1), R"({"hp":400,"max_hp":1000})");
}

TEST_CASE("a refreshed poison keeps pulsing, unless it is restarted") {
  for (const bool restart : {false, true}) {
    Game game;
    game.spawn(R"([{"max_hp":100}])");
    const Json poison{{"name", "poison"}, {"damage", 10}, {"every", 3}, {"restart", restart}};
    for (int tick = 0; tick < 9; ++tick) {
      if (tick % 2 == 0) game.peer.call("effect.add", {{"ids", {1}}, {"effect", poison}});
      game.call("step");
    }
    CHECK(game.monster(1).at("hp") == (restart ? 100 : 70));
  }
}

TEST_CASE_FIXTURE(Game, "a window follows those who enter and leave, and is silent otherwise") {
  spawn(R"([{"hp":10,"max_hp":99},{"hp":20,"max_hp":99},{"hp":30,"max_hp":99}])");
  CHECK(column(call("subscribe", R"({"count":2})")["monsters"], "hp") == "[10,20]"_json);
  hit(3, 25);
  CHECK(is_quiet());
  call("step");
  CHECK(column(notice("window")["monsters"], "hp") == "[5,10]"_json);
  call("heal", R"({"id":1,"amount":80})");
  call("step");
  CHECK(column(notice("window")["monsters"], "hp") == "[5,20]"_json);
  hit(1, 1);
  call("step");
  CHECK(is_quiet());
}

TEST_CASE_FIXTURE(Game, "a step tells once, straight after its reply, until unsubscribe") {
  spawn(R"([{"max_hp":99}])");
  call("effect.add", R"({"ids":[1],"effect":{"name":"burn","damage":1,"every":1}})");
  const std::string which = Json{{"subscription", call("subscribe")["subscription"]}}.dump();
  CHECK(code_of(Peer(server.address()).exchange(request("unsubscribe", which))) == -32003);
  peer.send_line(request("step", R"({"ticks":5})", "1") + "\n" +
                 request("unsubscribe", which, "2") + "\n" + request("step", "{}", "3"));
  check_members(peer.read(), R"({"id":1})");
  check_members(notice("window"), R"({"tick":5,"monsters":[{"id":1,"hp":94,"max_hp":99}]})");
  check_members(peer.read(), R"({"id":2})");
  check_members(peer.read(), R"({"id":3})");
  CHECK(code("unsubscribe", which) == -32003);
}

TEST_CASE_FIXTURE(Game, "no notification overtakes the reply of the batch that subscribes") {
  spawn(R"([{"max_hp":9}])");
  const Json replies =
      peer.exchange("[" + request("subscribe") + "," + request("damage", R"({"id":1,"amount":1})") +
                    "," + request("step") + "]");
  CHECK(replies.is_array());
  CHECK(column(notice("window")["monsters"], "hp") == "[8]"_json);
}

TEST_CASE("on a running clock, notifications lie between the two replies") {
  Game game({.arguments = {"--monsters", "0", "--tick-rate", "1000"}});
  game.spawn(R"([{"max_hp":10000000000}])");
  game.call("effect.add", R"({"ids":[1],"effect":{"name":"burn","damage":1,"every":1}})");
  for (int round = 0; round < 30; ++round) {
    const Json reply = game.call("subscribe");
    const Json first = game.notice("window");
    CHECK(first.at("subscription") == reply.at("subscription"));
    CHECK(first.at("tick") > reply.at("tick"));
    game.peer.send_line(
        request("unsubscribe", Json{{"subscription", reply["subscription"]}}.dump()));
    while (!game.peer.read().contains("result")) {
    }
  }
}

TEST_CASE_FIXTURE(Game, "the death stream starts at after, with 10,000 a line at most") {
  spawn(array_of(10'002, R"({"max_hp":1})"));
  hit(1, 1);
  call("cast", R"({"count":10000,"damage":1})");
  hit(10'002, 1);
  check_members(call("subscribe", R"({"deaths":true,"after":1})"), R"({"last_death":10002})");
  call("step");
  const Json first = notice("deaths").at("deaths");
  CHECK(first.size() == 10'000);
  CHECK(first.at(0).at("seq") == 2);
  CHECK(column(notice("deaths")["deaths"], "seq") == "[10002]"_json);
}

TEST_CASE_FIXTURE(Game, "a stalled reader costs bounded memory, delays nobody and catches up") {
  constexpr int rounds = 400;
  spawn(array_of(10'000, R"({"max_hp":10000000000})"));
  Peer stalled(server.address());
  stalled.call("subscribe", {{"count", 10'000}});
  stalled.call("subscribe", {{"deaths", true}});
  call("subscribe", R"({"deaths":true})");
  std::int64_t halfway = 0;
  for (int round = 1; round <= rounds; ++round) {
    hit(1, 1);
    hit(spawn(R"([{"max_hp":1}])").at(0), 1);
    call("step");
    REQUIRE(column(notice("deaths")["deaths"], "seq") == Json::array({round}));
    if (round == rounds / 2) halfway = server.process().resident_kibibytes();
  }
  // A window is 0.5 MB, so queueing those of the second half would take 100 MB.
  CHECK(server.process().resident_kibibytes() - halfway < 48 * 1'024);

  const std::string newest_row = R"("hp":)" + std::to_string(10'000'000'000 - rounds);
  int windows = 0;
  int deaths = 0;
  for (bool has_newest = false; !has_newest || deaths < rounds;) {
    const std::string line = stalled.read_line();
    if (contains(line, R"("window")")) {
      ++windows;
      has_newest = contains(line, newest_row);
      continue;
    }
    for (const Json& seq : column(Json::parse(line)["params"]["deaths"], "seq")) {
      REQUIRE(seq == ++deaths);
    }
  }
  CHECK(windows < rounds / 2);
}

TEST_CASE_FIXTURE(Game, "a write resent on a new connection does not strike twice") {
  spawn(R"([{"max_hp":100}])");
  const std::string blow = request("damage", R"({"id":1,"amount":30,"once":["game",7]})");
  CHECK(Peer(server.address()).exchange(blow).at("result").at("dealt") == 30);
  CHECK(peer.exchange(blow).at("result").at("dealt") == 30);
  CHECK(monster(1).at("hp") == 70);
  CHECK(code("step", R"({"once":["game",6]})") == -32004);
  CHECK(code("step", R"({"once":["Game",0]})") == 0);
}

TEST_CASE_FIXTURE(Game, "every write takes once, and one that fails uses no number") {
  spawn(R"([{"max_hp":100}])");
  const Json writes = R"({"spawn":{"monsters":[{"id":5,"max_hp":1}]},"despawn":{"ids":[9]},
    "update":{"monsters":[]},"move":{"moves":[]},"damage":{"hits":[[1,1]]},"heal":{"hits":[]},
    "cast":{"count":1,"damage":1},"effect.remove":{"ids":[1],"name":"a"},"step":{},
    "effect.add":{"ids":[1],"effect":{"name":"a","heal":1,"every":1}}})"_json;
  for (const auto& write : writes.items()) {
    Json params = write.value();
    params["once"] = Json::array({write.key(), 0});
    const Json first = peer.call(write.key(), params);
    CHECK(peer.call(write.key(), params) == first);
  }
  CHECK(code("spawn", R"({"monsters":[{"id":1,"max_hp":1}],"once":["w",1]})") == -32003);
  CHECK(code("step", R"({"once":["w",1]})") == 0);
}

TEST_CASE_FIXTURE(Game, "another server's epoch is refused, after bad parameters and once") {
  const std::string old = R"("epoch":)" + Connected().call("ping").at("epoch").dump();
  peer.call("step", {{"epoch", call("ping").at("epoch")}, {"once", Json::array({"w", 1})}});
  for (const char* method : {"step", "ping", "lowest", "subscribe", "deaths", "rpc.discover"}) {
    check_refused(method, {{"{" + old + "}", "epoch"}}, -32003);
  }
  CHECK(code("step", "{" + old + R"(,"ticks":0})") == -32602);
  CHECK(code("step", "{" + old + R"(,"once":["w",0]})") == -32004);
}

TEST_CASE("the game's own flags follow the built-in ones, and serve in updates and filters") {
  Game game(empty_world({"--flags", "Stunned,On_Fire"}));
  game.spawn(R"([{"max_hp":1,"flags":"on_fire"},{"max_hp":1}])");
  game.call("update", R"({"monsters":[{"id":1,"add_flags":"STUNNED|Boss"}]})");
  CHECK(game.monster(1).at("flags") == R"(["Boss","Stunned","On_Fire"])"_json);
  CHECK(game.ranked(R"({"where":{"not_flags":"stunned"}})") == "[2]"_json);
}

TEST_CASE("a flag's name must be a new identifier, and there are 32 flags at most") {
  std::string most = "F0";
  for (int flag = 1; flag < 27; ++flag) most += ",F" + std::to_string(flag);
  CHECK(Connected(empty_world({"--flags", most})).call("info").at("flags").size() == 32);
  for (const std::string& names :
       Arguments{"none", "BOSS", "Wet,wet", "2Fast", "A-B", std::string(33, 'A'), most + ",More"}) {
    const Outcome outcome = run_server(empty_world({"--port", "0", "--flags", names}));
    INFO(names, " gave ", outcome.err);
    CHECK(outcome.exit_code == 2);
    CHECK(contains(outcome.err, "--flags"));
  }
}

TEST_CASE_FIXTURE(Game, "a bad query is refused wherever a query is taken") {
  spawn(R"([{"max_hp":9}])");
  for (const std::string method : {"lowest", "cast", "subscribe"}) {
    const std::string lead = method == "cast" ? R"({"count":1,"damage":1,)" : "{";
    const auto where = [&](const std::string& name, const std::string& value) {
      return fault(lead + R"("where":{)", name, value, "}}");
    };
    check_refused(method, {{lead + R"("by":"luck"})", "by"},
                           {lead + R"("by":"distance"})", "near"},
                           {lead + R"("reverse":1})", "reverse"},
                           {lead + R"("where":null})", "where"},
                           where("colour", "1"),
                           where("kind", R"("")"),
                           where("team", "[65536]"),
                           where("team", "null"),
                           where("ids", "1"),
                           where("not_ids", "[-1]"),
                           where("flags", R"("Shiny")"),
                           where("not_flags", R"(["Shiny"])"),
                           where("injured", "1"),
                           where("below_percent", "0"),
                           where("below_percent", "101"),
                           where("near", "{}"),
                           where("near", R"({"pos":[0,0],"radius":-1})"),
                           where("near", R"({"pos":[0,0],"radius":null})")});
    check_refused(method, {where("ids", array_of(1'025, "1"))}, -32002);
  }
}

TEST_CASE_FIXTURE(Game, "one bad entry refuses a whole update or move") {
  spawn(R"([{"max_hp":9}])");
  const auto entry = [](const std::string& name, const std::string& value) {
    return fault(R"({"monsters":[{"id":1,"hp":1},{"id":7,)", name, value, "}]}");
  };
  check_refused("update", {entry("hp", "0"),
                           entry("max_hp", "null"),
                           entry("colour", "1"),
                           entry("add_flags", R"("Shiny")"),
                           entry("remove_flags", R"("Shiny")"),
                           {R"({"monsters":[{"hp":1}]})", "id"}});
  for (const std::string move :
       {"[1,2]", "[1,2,3,4,5,6]", "[1,2e9,0]", "[1.5,0,0]", "[1,0,null]"}) {
    check_refused("move", {{R"({"moves":[[1,5,5],)" + move + "]}", "moves[1]"}});
  }
}

TEST_CASE_FIXTURE(Game, "a bad effect, death number or guard is refused") {
  spawn(R"([{"max_hp":9}])");
  const Json patches = R"([{"name":""},{"name":null},{"damage":-1},{"heal":1},{"every":0},
    {"every":null},{"times":0},{"times":2147483648},{"restart":1},{"colour":1}])"_json;
  for (const Json& patch : patches) {
    Json effect{{"name", "burn"}, {"damage", 1}, {"every", 1}};
    effect.merge_patch(patch);
    const std::string tail = R"("effect":)" + effect.dump() + "}";
    check_refused("effect.add", {{R"({"ids":[1],)" + tail, patch.begin().key()}});
    check_refused("cast", {{R"({"count":1,)" + tail, patch.begin().key()}});
  }
  check_refused("effect.add", {{R"({"ids":[1]})", "effect"}});
  check_refused("effect.remove", {{R"({"ids":[1]})", "name"}});
  check_refused("effect.list", {{"{}", "id"}});
  check_refused("deaths", {{R"({"count":0})", "count"}, {R"({"after":-1})", "after"}});
  check_refused("deaths", {{R"({"after":1})", "after"}}, -32003);
  check_refused("subscribe",
                {{R"({"deaths":true,"count":1})", "count"}, {R"({"after":0})", "after"}});
  check_refused("subscribe", {{R"({"deaths":true,"after":1})", "after"}}, -32003);
  check_refused("unsubscribe", {{"{}", "subscription"}});
  check_refused("lowest", {{R"({"once":["w",1]})", "once"}, {R"({"epoch":1})", "epoch"}});
  for (const std::string once : {R"(["",1])", R"(["w"])", R"(["w",-1])", R"([1,1])", "null"}) {
    check_refused("step", {{R"({"once":)" + once + "}", "once"}});
  }
}

}  // namespace
}  // namespace lasthit::test
