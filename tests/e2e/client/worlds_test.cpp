// Many worlds, through the library and the `lasthit` program.
#include "tests/support/worlds.hpp"

#include <fstream>
#include <lasthit/client/fleet.hpp>
#include <lasthit/client/streams.hpp>

#include "tests/e2e/client/cli_fixture.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE_FIXTURE(WithCli, "a client's views follow its world's clock, and end with its world") {
  CHECK_THROWS_AS(Client(server.address().text(), {.world = "a"}), RpcError);
  output("world create a --tick-rate 100");
  Client client(server.address().text(), {.writer = "w", .world = "a"});
  CHECK_THROWS_AS(client.call(UseWorld{"default"}), std::invalid_argument);
  client.call(Spawn{{{.max_hp = 1, .speed = 1, .go = Go{.direction = Position{1, 0}}}}});
  LiveView view(client, {.fields = {{RowField::Motion}}, .delta = true});
  view.next(0ms);
  output("world set a --tick-rate 0");
  const Position place = client.call(Get{{1}}).monsters[0].pos;
  CHECK(view.position(1) == place);
  output("world drop a");
  CHECK_THROWS_AS(view.next(patience), RpcError);
  CHECK(call("info")["monsters"] == Json(0));
}

TEST_CASE_FIXTURE(WithCli,
                  "the program works in a world, and takes one of many pages through a file") {
  const TempFolder folder;
  const std::string file = folder.path() / "a.world";
  output("world create a --record");
  output("spawn --max-hp 9 --count 60000 --world a");
  CHECK(run_cli(server.address(), {{"step", "5"}, {{"LASTHIT_WORLD", "a"}}}).out == "tick 5\n");
  output("world export a " + file);
  CHECK(std::filesystem::file_size(file) > 2 << 20);
  output("world import " + file + " b");
  output("world import " + file + " c --replay --at 2");
  CHECK(json("digest --world b") == json("digest --world a"));
  CHECK(column(json("world list")["worlds"], "tick") == Json{5, 5, 2, 0});
  CHECK(contains(output("world list"), "replays ticks 0 to 5"));
  std::ofstream(file) << "id,hp\n";
  CHECK(contains(run("world import " + file + " d").err, "bad_file"));
  CHECK(contains(run("ping --world d").err, "no_such_world"));
}

TEST_CASE_FIXTURE(WithCli,
                  "of several servers, a world is made on the least loaded, and found there") {
  Connected other;
  other.peer.call("spawn", crowd(1'500));
  const std::string both = other.server.address().text() + "," + server.address().text();
  const Fleet fleet(both);
  for (const char* name : {"a", "b"}) CHECK(fleet.create({name}).port == server.address().port);
  CHECK(json("world create c --server " + both)["server"] == Json(other.server.address().text()));
  CHECK_THROWS_AS(fleet.create({"a"}), RpcError);
  CHECK_THROWS_AS(fleet.find("d"), RpcError);
  output("spawn --max-hp 1 --world b --server " + both);
  CHECK(fleet.connect("b").call(Info{}).monsters == 1);
}

TEST_CASE_FIXTURE(
    WithCli,
    "a move that has stopped at any step leaves no second writable copy, and can be finished") {
  Connected other;
  const std::string move = "world move a --to " + other.server.address().text();
  const std::vector<std::function<void()>> steps{
      [&] { call("worlds.lock", R"({"name":"a"})"); },
      [&] {
        other.peer.call("worlds.import", file_of(peer, "a", {{"name", "a"}, {"locked", true}}));
      },
      [&] { call("worlds.drop", R"({"name":"a"})"); }};
  for (std::size_t done = 0; done <= steps.size(); ++done) {
    output("world create a --tick-rate 50");
    output("spawn --max-hp 9 --count 3 --world a");
    for (std::size_t step = 0; step < done; ++step) steps[step]();
    output(move);
    CHECK(call("worlds.list")["worlds"].size() == 1);
    Peer moved = peer_in(other.server, "a");
    CHECK(moved.call("spawn", crowd(1))["ids"] == Json::array({4}));
    CHECK(moved.call("info")["tick_rate"] == Json(50));
    other.call("worlds.drop", R"({"name":"a"})");
  }
}

TEST_CASE_FIXTURE(WithCli, "a move that the target refuses leaves the world as it was") {
  output("world create a");
  Connected full(empty_world({"--max-worlds", "1"}));
  Connected taken;
  taken.call("worlds.create", R"({"name":"a"})");
  for (const Connected* target : {&full, &taken, static_cast<Connected*>(this)}) {
    CHECK(run("world move a --to " + target->server.address().text()).exit_code == 1);
    output("step --world a");
  }
}

TEST_CASE_FIXTURE(WithCli, "a drain spreads a server's worlds, and says if 'default' is in use") {
  Connected north;
  Connected south;
  const std::string both = north.server.address().text() + "," + south.server.address().text();
  std::map<std::string, Json> digests;
  for (const std::string name : {"a", "b", "c", "d"}) {
    output("world create " + name);
    peer_in(server, name).call("spawn", crowd(1, {{"max_hp", 9}, {"kind", name}}));
    digests[name] = json("digest --world " + name)["digest"];
  }
  CHECK(run("world drain --to " + server.address().text()).exit_code == 1);
  CHECK(call("worlds.list")["all_worlds"] == Json(5));
  output("world drain --to " + both);
  CHECK(call("worlds.list")["all_worlds"] == Json(1));
  CHECK(north.call("worlds.list")["all_worlds"] == Json(3));
  for (const auto& [name, digest] : digests)
    CHECK(Fleet(both).connect(name).call(Digest{}).digest == digest.get<std::string>());
  output("spawn --id 1 --max-hp 9 --respawn 50");
  output("damage 1 9");
  CHECK(run("world drain --to " + both).exit_code == 1);
}

TEST_CASE_FIXTURE(WithCli, "a drain goes on past a full server and a name that is taken") {
  const Connected full(empty_world({"--max-worlds", "1"}));
  Connected other;
  const std::string both = full.server.address().text() + "," + other.server.address().text();
  for (const char* name : {"clash", "frozen"}) other.peer.call("worlds.create", {{"name", name}});
  other.call("worlds.lock", R"({"name":"frozen"})");
  output("world create clash");
  output("world create match");
  CHECK(run("--epoch other world drain --to " + both).exit_code == 1);
  CHECK(call("worlds.list")["all_worlds"] == Json(3));
  const Outcome outcome = run("world drain --json --to " + both);
  CHECK(outcome.exit_code == 1);
  CHECK(column(Json::parse(outcome.out)["moved"], "name") == Json::array({"match"}));
  CHECK(contains(outcome.err, "'clash'"));
  CHECK(contains(outcome.err, "lock frozen --unlock"));
  output("step --world clash");
  peer_in(other.server, "match").call("step");
}

TEST_CASE_FIXTURE(WithCli, "load makes scratch worlds, and drops them") {
  CHECK(json("load --worlds 3 --duration 0.2 --rate 3000 --verify")["hits"] > 0);
  check_members(call("worlds.list"), R"({"all_worlds":1,"all_monsters":0})");
  CHECK(call("info")["figures"]["hits"] == Json(0));
}

TEST_CASE_FIXTURE(WithCli, "the horde pattern plays whole matches in worlds of its own") {
  const Json report =
      json("load --pattern horde --worlds 2 --monsters 600 --duration 1 --record --verify");
  check_members(report, R"({"pattern":"horde","worlds":2,"verify":"agrees"})");
  CHECK(report["server"]["ticks"] > 0);
  CHECK(report["hits"] > 0);
  CHECK(report["bytes_received"] > report["notifications"]);
  CHECK(column(call("worlds.list")["worlds"], "name") == Json::array({"default"}));
  CHECK(run("load --pattern horde --rate 5").exit_code == 2);
  CHECK(run("load --record").exit_code == 2);
}

}  // namespace
}  // namespace lasthit::test
