// Queries, effects, notifications and retries, through the library and the `lasthit` program.
#include <csignal>
#include <lasthit/client/streams.hpp>

#include "tests/e2e/client/cli_fixture.hpp"

namespace lasthit::test {
namespace {

struct Game : WithCli {
  Game() {
    spawn(R"([{"kind":"Goblin","hp":40,"max_hp":80,"team":2,"pos":[10,20],"flags":"Elite"},
              {"kind":"Rat","max_hp":5,"pos":[-3,0]},
              {"kind":"Dragon","hp":8000,"max_hp":90000,"team":2,"pos":[30,20],"flags":"Boss"}])");
    proxy.listen();
  }

  void kill(Id id) {
    client.call(Damage{.hits = {{id, 100'000}}});
    client.call(Step{});
  }

  Client client{server.address().text(), {.timeout = patience}};
  Listener proxy;
};

/// One connection through the proxy, on which the test moves each line by hand.
struct Relay {
  Relay(Listener& proxy, const Server& server) : front(proxy.accept()), back(server.address()) {}

  void pass_call() {
    back.send_line(front.read_line());
    front.send_line(back.read_line());
  }
  void pass_notice() { front.send_line(back.read_line()); }

  Socket front;
  Socket back;
};

bool has_printed(const Process& process, std::size_t lines) {
  return wait_until([&] { return lines_of(process.out()).size() >= lines; });
}

TEST_CASE_FIXTURE(Game, "each game method has a typed call") {
  CHECK(client.call(Update{{{.id = 2, .team = 9}}}).updated == 1);
  CHECK(client.call(Move{{{2, {1, 2, 3}}, {7, {}}}}).missing == TArray<Id>{7});
  CHECK(client.call(AddEffect{{1, 2}, {.name = "Poison", .damage = 7, .every_ticks = 1}}).applied ==
        2);
  const ActiveEffect poison = client.call(ListEffects{1}).effects[0];
  CHECK(poison.damage == 7);
  CHECK(!poison.times);
  CHECK(client.call(RemoveEffect{{1}, "poison"}).removed == 1);
  client.call(Step{});
  const Death death = client.call(Deaths{}).deaths[0];
  CHECK(death.team == 9);
  CHECK(death.pos == Position{1, 2, 3});
  CHECK(death.overkill == 2);
  CHECK(call("digest").at("digest") == *client.call(Digest{}).digest);
}

TEST_CASE_FIXTURE(Game, "deaths wait in order, and a view has only its newest window") {
  LiveView view(client, {{1}});
  DeathStream deaths(client);
  kill(2);
  kill(1);
  client.call(Damage{.hits = {{3, 1}}});
  client.call(Step{});
  client.call(Ping{});
  CHECK(deaths.next({}).value().deaths[0].id == 2);
  CHECK(deaths.next({}).value().deaths[0].id == 1);
  CHECK(view.next({}).value().entered == TArray<Id>{3});
  CHECK(view.rows()[3].hp == 7999);
}

TEST_CASE_FIXTURE(Game, "a time-out of 0 still finds what has arrived") {
  DeathStream deaths(client);
  call("damage", R"({"id":2,"amount":5})");
  call("step");
  CHECK(wait_until([&] { return deaths.next({}).has_value(); }));
}

TEST_CASE_FIXTURE(Game, "unread deaths are bounded, and those dropped count as missed") {
  constexpr int32 rounds = 27;
  Spawn wave;
  wave.monsters.Init({.max_hp = 1}, limits::count);
  DeathStream deaths(client);
  for (int32 round = 0; round < rounds; ++round) {
    client.call(wave);
    client.call(Cast{.query = {limits::count}, .damage = 1});
    client.call(Step{});
  }
  client.call(Ping{});
  const auto oldest = deaths.next({}).value();
  CHECK(oldest.missed == limits::count);
  CHECK(oldest.deaths[0].seq == limits::count + 1);
}

TEST_CASE_FIXTURE(Game, "one request can carry once and epoch") {
  const Guards guards{.once = Once{"w", 4}, .epoch = client.call(Ping{}).epoch};
  CHECK(client.call(Step{}, guards).tick == 1);
  CHECK(client.call(Step{}, guards).tick == 1);
  for (const char* params : {"", "null", "[]", "[{ }]"}) {
    CHECK(client.call_json("step", params, guards) == R"({"tick":1})");
  }
  CHECK_THROWS_AS(client.call(Step{2}, guards), RpcError);
  CHECK_THROWS_AS(client.call(Step{}, {.epoch = FString("old")}), RpcError);
  CHECK(client.call_json("step", R"([{"ticks":2}])", {.once = Once{"w", 5}}) == R"({"tick":3})");
}

TEST_CASE("reconnecting gives up in the end") {
  Server server;
  Client writer(
      server.address().text(),
      {.timeout = patience, .writer = "w", .reconnect_for = std::chrono::milliseconds(100)});
  server.stop(SIGKILL);
  CHECK_THROWS_AS(writer.call(Step{}), ConnectionError);
}

TEST_CASE_FIXTURE(Game, "each query flag changes the answer") {
  const std::vector<std::pair<std::string, std::vector<int>>> queries{
      {"--by percent", {3, 1, 2}},     {"--reverse --count 1", {3}},
      {"--kind rat,dragon", {2, 3}},   {"--team 2", {1, 3}},
      {"--ids 1,2", {2, 1}},           {"--not-ids 1", {2, 3}},
      {"--flags boss", {3}},           {"--not-flags Boss|Elite", {2}},
      {"--near -3,0 --radius 1", {2}}, {"--near 30,20,0 --by distance", {3, 1, 2}},
      {"--injured", {1, 3}},           {"--unhurt", {2}},
      {"--below-percent 50", {3}}};
  for (const auto& [flags, ids] : queries) {
    CHECK(column(json("lowest " + flags).at("monsters"), "id") == Json(ids));
  }
  CHECK(contains(output("cast --heal 500 --count 5 --by deficit --team 2 --near 10,20 --radius 30"),
                 "2 targets, healed 540 HP"));
}

TEST_CASE_FIXTURE(Game, "the game's commands change the world as they say") {
  output("update 1 --team 7 --hp 50 --add-flags Flying --remove-flags Elite");
  output("move 1 -5,3");
  check_members(monster(1), R"({"team":7,"hp":50,"flags":["Flying"],"pos":[-5,3,0]})");
  output("effect add 1 3 --name Regen --heal 2 --every 4 --source 9");
  output("cast --count 1 --effect Poison --damage 20 --every 2 --times 3 --restart");
  check_members(json("effect.list 2").at("effects").at(0),
                R"({"name":"Poison","damage":20,"every":2,"times":3})");
  CHECK(contains(output("effect list 1"), "heal 2"));
  CHECK(contains(output("effect remove 1 3 --name regen"), "removed 2 effects"));
  CHECK(output("step 2 --once a,b,1") == "tick 2\n");
  CHECK(output("step 2 --once a,b,1") == "tick 2\n");
  CHECK(contains(run("step 3 --once a,b,1").err, "-32004, number_reused"));
  CHECK(contains(run("lowest --epoch old").err, "-32003"));
  CHECK(output("deaths") ==
        "death 1, tick 2: Rat #2 of team 0 at -3,0,0, overkill 15\ntick 2: 1 death\n");
  CHECK(json("digest") == call("digest"));
  CHECK(json("discover").contains("openrpc"));
}

TEST_CASE_FIXTURE(Game, "bad usage of the game's flags exits 2 and names the flag") {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"lowest --by size", "--by"},
      {"lowest --radius 3", "--near"},
      {"lowest --team 1,,2", "--team"},
      {"lowest --injured --unhurt", "--unhurt"},
      {"cast --count 1 --damage 1 --every 2", "--effect"},
      {"effect add 1 --name P --damage 1", "--every"},
      {"step --once w", "--once"}};
  for (const auto& [line, named] : mistakes) {
    const Outcome outcome = run(line);
    CHECK(outcome.exit_code == 2);
    CHECK(contains(outcome.err, named));
  }
}

TEST_CASE_FIXTURE(Game, "subscribe prints each window until Ctrl-C") {
  Process watcher = start("subscribe --count 1 --json", server.address());
  REQUIRE(has_printed(watcher, 1));
  kill(2);
  REQUIRE(has_printed(watcher, 2));
  watcher.signal(SIGINT);
  const Outcome outcome = watcher.wait();
  CHECK(outcome.exit_code == 0);
  CHECK(column(Json::parse(lines_of(outcome.out).at(1)).at("monsters"), "id") == Json{1});
}

TEST_CASE_FIXTURE(Game, "deaths --follow resumes after a lost connection and after a restart") {
  Process follower = start("deaths --follow --json", proxy.address());
  {
    Relay first(proxy, server);
    for (int calls = 0; calls < 2; ++calls) first.pass_call();  // info and subscribe
    kill(2);
    first.pass_notice();
    REQUIRE(has_printed(follower, 1));
  }
  const auto resume = [&](Game& game, Id victim, std::size_t lines) {
    game.kill(victim);
    Relay relay(proxy, game.server);
    for (int calls = 0; calls < 3; ++calls) relay.pass_call();  // info, deaths and subscribe
    REQUIRE(has_printed(follower, lines));
  };
  resume(*this, 1, 2);
  Game restarted;
  resume(restarted, 3, 3);
  follower.signal(SIGINT);
  const Outcome outcome = follower.wait();
  CHECK(outcome.exit_code == 0);
  CHECK(contains(outcome.err, "restarted"));
  Json records = Json::array();
  for (const std::string& line : lines_of(outcome.out)) records.push_back(Json::parse(line));
  CHECK(column(records, "id") == Json{2, 1, 3});
  CHECK(column(records, "seq") == Json{1, 2, 1});
}

}  // namespace
}  // namespace lasthit::test
