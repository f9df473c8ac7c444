// What each kind of connection may do, and the tickets of players.
#include <set>

#include "tests/support/data_folder.hpp"
#include "tests/support/worlds.hpp"

namespace lasthit::test {
namespace {

constexpr const char* player_rules = R"(return {
  who = function(args, player) return {args = args, player = player} end,
  add = function() return world.spawn{monsters = {{max_hp = 1}}}.ids[1] end,
  leak = function() error("the secret is 42") end,
  spin = function() for _ = 1, 2000000 do end end,
  on_leave = function(player) world.spawn{monsters = {{max_hp = player}}} end})";

struct Lobby {
  explicit Lobby(const DataFolder* folder = nullptr) : server(launch(folder)) {
    if (reason_for(game, "worlds.create", {{"name", "a"}, {"token", "main"}}).empty()) {
      game.call("use", {{"world", "a"}});
      game.call("script.set", {{"source", player_rules}});
    }
    game.call("use", {{"world", "a"}});
  }
  static Launch launch(const DataFolder* folder) {
    Launch made =
        folder != nullptr ? folder->launch({"--threads", "2"}) : empty_world({"--threads", "2"});
    made.environment = {{"LASTHIT_TOKEN", "main"}, {"LASTHIT_READ_TOKEN", "read"}};
    return made;
  }

  std::string issue(int player, int ttl_seconds = 600) {
    return game.call(
        "ticket.issue",
        {{"player", player},
         {"calls", {"who", "add", "leak", "spin"}},
         {"ttl_seconds", ttl_seconds},
         {"subscriptions", R"([{"count":5,"fields":["hp"]},{"data":["gold"]}])"_json}})["token"];
  }
  Peer holder_of(const std::string& token) const {
    Peer peer(server.address());
    peer.call("ping", {{"token", token}});
    return peer;
  }
  Json leavers() { return column(game.call("list")["monsters"], "hp"); }

  Server server;
  Peer game{server.address()};
};

TEST_CASE_FIXTURE(
    Lobby,
    "every method is open to the kinds of connection that this table says, and to no other") {
  // Beside a full connection: r for one that may only read, t for a ticket, n for one in no world.
  const std::map<std::string, std::string> open{
      {"ping", "rtn"},        {"info", "rt"},         {"subscribe", "rt"},    {"unsubscribe", "rt"},
      {"call", "t"},          {"use", "rn"},          {"worlds.list", "rn"},  {"get", "r"},
      {"list", "r"},          {"lowest", "r"},        {"heap", "r"},          {"deaths", "r"},
      {"effect.list", "r"},   {"path.list", "r"},     {"data.get", "r"},      {"rpc.discover", "r"},
      {"worlds.create", "n"}, {"worlds.drop", "n"},   {"worlds.set", "n"},    {"worlds.lock", "n"},
      {"worlds.seek", "n"},   {"worlds.export", "n"}, {"worlds.import", "n"}, {"spawn", ""},
      {"despawn", ""},        {"update", ""},         {"move", ""},           {"damage", ""},
      {"heal", ""},           {"cast", ""},           {"step", ""},           {"effect.add", ""},
      {"effect.remove", ""},  {"path.set", ""},       {"path.remove", ""},    {"data.set", ""},
      {"script.set", ""},     {"script.get", ""},     {"digest", ""},         {"save", ""},
      {"ticket.issue", ""},   {"ticket.revoke", ""}};
  const Json methods = game.call("rpc.discover")["methods"];
  CHECK(methods.size() == open.size());
  for (const std::string method : column(methods, "name")) {
    INFO(method);
    REQUIRE(open.contains(method));
    Peer nowhere = holder_of("main");
    reason_for(nowhere, "use", {{"world", "none"}});
    // Rights come before parameters, so a method that is open refuses this one.
    const auto answer = [&](Peer peer) {
      return reason_for(peer, method, {{"no such parameter", 1}});
    };
    const auto expected = [&](const char* kind, const char* refusal) {
      return std::string(contains(open.at(method), kind) ? "unknown_parameter" : refusal);
    };
    CHECK(answer(peer_in(server, "a", "main")) == "unknown_parameter");
    CHECK(answer(peer_in(server, "a", "read")) == expected("r", "read_only"));
    CHECK(answer(holder_of(issue(7))) == expected("t", "not_in_ticket"));
    CHECK(answer(std::move(nowhere)) == expected("n", "no_such_world"));
    CHECK(answer(Peer(server.address())) == "token_missing");
  }
}

TEST_CASE_FIXTURE(Lobby, "a holder calls and sees only what its ticket names, as its player") {
  Peer player(server.address());
  CHECK(player.call("call", {{"name", "who"}, {"args", 1}, {"token", issue(7)}})["value"] ==
        R"({"args":1,"player":7})"_json);
  CHECK(game.call("call", {{"name", "who"}, {"args", 1}})["value"] == R"({"args":1})"_json);
  const Json info = player.call("info");
  CHECK(info.size() == 4);
  CHECK(info["epoch"] == game.call("ping")["epoch"]);
  CHECK(reason_for(player, "call", {{"name", "other"}}) == "not_in_ticket");
  CHECK(reason_for(player, "subscribe", R"({"fields":["hp"],"count":5.0,"by":"hp"})"_json).empty());
  CHECK(reason_for(player, "subscribe", R"({"data":["gold"]})"_json).empty());
  for (const char* params : {R"({"count":6,"fields":["hp"]})", R"({"data":["map"]})",
                             R"({"events":true})", R"({"deaths":true})"})
    CHECK_MESSAGE(reason_for(player, "subscribe", Json::parse(params)) == "not_in_ticket", params);
  CHECK(reason_for(game, "ticket.issue",
                   R"({"player":1,"subscriptions":[{"events":true}]})"_json) == "bad_value");

  const Json failure = player.exchange(request("call", R"({"name":"leak"})"));
  CHECK(code_of(failure) == -32007);
  CHECK(!contains(failure.dump(), "42"));
  CHECK(!contains(failure.dump(), "script:"));
  CHECK(reason_for(player, "call", {{"name", "spin"}}) == "script_budget");
  CHECK(reason_for(game, "call", {{"name", "spin"}}).empty());
}

TEST_CASE_FIXTURE(Lobby,
                  "a ticket's writers meet nobody else's, and only its newest eight are kept") {
  Peer first = holder_of(issue(1));
  Peer second = holder_of(issue(2));
  const auto add = [](Peer& peer, int writer) {
    return peer.call("call", {{"name", "add"}, {"once", {std::to_string(writer), 1}}})["value"];
  };
  CHECK(Json{add(first, 0), add(second, 0), add(game, 0), add(first, 0)} == Json{1, 2, 3, 1});
  for (int writer = 1; writer <= 8; ++writer) add(first, writer);
  CHECK(Json{add(first, 1), add(second, 0), add(first, 0)} == Json{4, 2, 12});
}

TEST_CASE_FIXTURE(Lobby, "a ticket has limits on connections, subscriptions, requests and lines") {
  const std::string token = issue(7);
  std::vector<Peer> peers;
  while (peers.size() < 8) peers.push_back(holder_of(token));
  Peer ninth(server.address());
  CHECK(reason_for(ninth, "ping", {{"token", token}}) == "too_many_connections");
  for (int count = 0; count < 16; ++count) peers[0].call("subscribe", {{"data", {"gold"}}});
  CHECK(reason_for(peers[0], "subscribe", {{"data", {"gold"}}}) == "too_many_subscriptions");
  std::string batch = "[" + request("ping");
  while (batch.size() < 16'000) batch += "," + request("ping");
  CHECK(wait_until(
      [&] { return contains(peers[1].exchange(batch + "]").dump(), "too_many_requests"); }));
  CHECK(reason_for(peers[2], "call", {{"name", "who"}, {"args", std::string(17'000, 'x')}}) ==
        "line_too_long");
}

TEST_CASE_FIXTURE(
    Lobby,
    "a ticket ends by a revoke, with its time or with its world, and its connections close") {
  const auto check_ended = [&](Peer& peer, const std::string& token) {
    CHECK(peer.read()["error"]["data"]["reason"] == Json("ticket_ended"));
    Peer again(server.address());
    CHECK(reason_for(again, "ping", {{"token", token}}) == "token_wrong");
  };
  const std::array tokens{issue(7), issue(8, 2), issue(9)};
  std::array peers{holder_of(tokens[0]), holder_of(tokens[1]), holder_of(tokens[2])};
  issue(7);
  CHECK(game.call("ticket.revoke", {{"player", 7}})["removed"] == Json(2));
  check_ended(peers[0], tokens[0]);
  check_ended(peers[1], tokens[1]);
  CHECK(leavers() == Json{7, 8});
  game.call("worlds.drop", {{"name", "a"}});
  check_ended(peers[2], tokens[2]);
  CHECK(Connected().code("ticket.issue", R"({"player":1})") == -32003);
}

TEST_CASE(
    "on_leave runs once, for the last connection or after a restart, and tickets are stored as "
    "hashes") {
  for (const int signal : {SIGKILL, SIGTERM}) {
    const DataFolder folder;
    Lobby before(&folder);
    const std::string token = before.issue(7);
    std::optional<Peer> one = before.holder_of(token);
    const Peer other = before.holder_of(before.issue(7));
    one.reset();
    before.holder_of(before.issue(8));
    REQUIRE(wait_until([&] { return summary_of(before.game, "a")["connections"] == 2; }));
    CHECK(before.leavers() == Json::array({8}));
    before.server.stop(signal);
    for (const auto& [name, bytes] : folder.files()) CHECK(!contains(bytes, token));

    Lobby after(&folder);
    CHECK(after.leavers() == Json{8, 7});
    crash(after.server);
    Lobby last(&folder);
    CHECK(last.leavers() == Json{8, 7});
    CHECK(last.holder_of(token).call("call", {{"name", "who"}})["value"] == R"({"player":7})"_json);
  }
}

TEST_CASE_FIXTURE(Lobby, "the players of a world that has moved leave when it is unlocked") {
  const Peer holder = holder_of(issue(7));
  game.call("worlds.lock", {{"name", "a"}});
  game.call("worlds.import", file_of(game, "a", {{"name", "b"}, {"locked", true}}));
  game.call("worlds.lock", {{"name", "b"}, {"unlock", true}});
  game.call("use", {{"world", "b"}});
  CHECK(leavers() == Json::array({7}));
}

}  // namespace
}  // namespace lasthit::test
