// Live views, the combat log and deaths, through the library and the `lasthit` program.
#include <lasthit/client/streams.hpp>

#include "tests/e2e/client/cli_fixture.hpp"
#include "tests/support/wait.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;
using Ids = TArray<Id>;

struct Streams : WithCli {
  Streams() { spawn(R"([{"max_hp":10},{"max_hp":20,"pos":[5,0]},{"max_hp":30,"pos":[50,0]}])"); }

  void hit_and_step(Id id, Hp amount) {
    client.call(Damage{{{id, amount}}, 7});
    client.call(Step{});
  }

  Client client{server.address().text()};
};

TEST_CASE_FIXTURE(Streams, "a view follows its player, and merges the deltas that were not read") {
  LiveView view(client, {.query = {.where = {.near = Near{.radius = 10, .id = 1}}}, .delta = true});
  CHECK(view.next(0ms).value().entered.Num() == 2);
  CHECK(!view.next(0ms));

  hit_and_step(1, 3);
  client.call(Spawn{{{.id = 4, .max_hp = 5}}});
  client.call(Step{});
  client.call(Move{{{1, {45, 0}}}});
  client.call(Step{});
  client.call(Ping{});
  const ViewChange change = view.next(0ms).value();
  CHECK(change.tick == 3);
  CHECK(change.entered == Ids{3});
  CHECK(change.changed == Ids{1});
  CHECK(change.left == Ids{2});
  CHECK(view.rows()[1].hp == 7);
}

TEST_CASE_FIXTURE(Streams, "a view without delta keeps the rank order, and ends with its object") {
  {
    LiveView view(client, {.fields = {{RowField::Kind}}});
    view.next(0ms);
    hit_and_step(3, 29);
    CHECK(view.next(patience).value().changed.IsEmpty());
    CHECK(view.ranked() == Ids{3, 1, 2});
    CHECK(view.rows()[3] == ViewRow{{3}, {"Monster"}});
    hit_and_step(2, 19);
  }
  CHECK_THROWS_AS(client.call(Unsubscribe{1}), RpcError);
}

TEST_CASE_FIXTURE(Streams, "deaths --follow prints its backlog without waiting for a tick") {
  client.call(Damage{{{1, 99}}});
  CHECK(json("deaths --follow --after 0 --count 1").at("id") == 1);
}

TEST_CASE_FIXTURE(Streams, "events prints a combat log that a person can read") {
  Process reader = start("events --ids 1,2", server.address());
  REQUIRE(wait_until([&] {
    call("update", R"({"monsters":[{"id":2,"hp":1}]})");
    call("heal", R"({"id":2,"amount":4})");
    call("step");
    return contains(reader.out(), "#2 got 4 healing, 5 HP now");
  }));
  call(
      "effect.add",
      R"({"ids":[1,3],"source":7,"effect":{"name":"Bu\u001brn","damage":25,"type":"fire","every":1,"absorb":5}})");
  call("step");
  REQUIRE(wait_until([&] { return contains(reader.out(), "#1 died (death 1)"); }));
  CHECK(contains(reader.out(), "#1 took 10 fire damage from 7 (Bu"));
  CHECK(contains(reader.out(), "rn), shields absorbed 5, 0 HP left"));
  CHECK(contains(reader.out(), "#1 lost the effect Bu"));
  CHECK(!contains(reader.out(), "#3"));
  CHECK(!contains(reader.out(), "\x1b"));
}

TEST_CASE_FIXTURE(Streams, "lowest and subscribe take fields, and subscribe prints deltas") {
  CHECK(output("lowest --count 1 --fields pos,shield") ==
        "ID  POSITION  SHIELD\n 1  0,0,0          0\ntick 0: 1 monster\n");
  Process reader =
      start("subscribe --json --count 2 --fields hp --delta --every 1", server.address());
  REQUIRE(wait_until([&] { return contains(reader.out(), "\n"); }));
  hit_and_step(3, 29);
  REQUIRE(wait_until([&] { return lines_of(reader.out()).size() == 2; }));
  CHECK(lines_of(reader.out())[1] ==
        R"({"subscription":1,"tick":1,"set":[{"id":3,"hp":1}],"gone":[2]})");
}

TEST_CASE("the zone pattern's views agree with lowest, on either clock, and its players leave") {
  for (const char* rate : {"0", "200"}) {
    const Server server({.arguments = {"--monsters", "300", "--tick-rate", rate}});
    const Outcome outcome = run_cli(
        server.address(),
        {WithCli::words("load --pattern zone --players 20 --duration 0.5 --verify --json")});
    REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
    const Json report = Json::parse(outcome.out);
    CHECK(report.at("verify") == "agrees");
    CHECK(report.at("moves") >= 320);
    CHECK(report.at("bytes_sent") > 0);
    CHECK(report.at("hits") > 0);
    CHECK(Peer(server.address()).call("info").at("monsters") == 300);
  }
}

TEST_CASE("a subscriber that stalls is sent few stale windows") {
  Connected game;
  game.spawn(array_of(100, R"({"max_hp":1000000})"));
  Peer stalled(game.server.address());
  stalled.call("subscribe");
  constexpr int ticks = 1'500;
  for (int tick = 0; tick < ticks; ++tick) {
    game.call("damage", R"({"id":1,"amount":1})");
    game.call("step");
  }
  int windows = 1;
  while (stalled.read().at("params").at("tick") != ticks) ++windows;
  CHECK(windows < 1'000);
}

}  // namespace
}  // namespace lasthit::test
