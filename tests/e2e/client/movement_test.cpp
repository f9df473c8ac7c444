// Walkers and data, through the library and the `lasthit` program.
#include <lasthit/client/streams.hpp>

#include "tests/e2e/client/cli_fixture.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/wait.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE_FIXTURE(WithCli, "a view gives positions between ticks, and its monsters' events") {
  Client client(server.address().text());
  client.call(Spawn{{{.max_hp = 9, .speed = 0.1F, .go = Go{.to = {{{7, 3}}}}}}});
  LiveView view(client,
                {.fields = {{RowField::Motion}}, .delta = true, .kinds = {{EventKind::Arrive}}});
  view.next(0ms);
  client.call(Step{33});
  CHECK(view.position(1, 33) == client.call(Get{{1}}).monsters[0].pos);
  CHECK(view.position(1, 33.5).value().x > view.position(1, 33).value().x);
  CHECK(!view.position(2));
  client.call(Step{99});
  CHECK(view.next(patience).value().events[0].pos == Position{7, 3});
  CHECK(view.position(1) == Position{7, 3});
}

TEST_CASE("on a running clock, a silent view's walkers go on") {
  Connected game(Launch{{"--monsters", "0", "--tick-rate", "100"}});
  game.spawn(R"([{"max_hp":1,"speed":1,"go":{"direction":[1,0]}}])");
  Client client(game.server.address().text());
  LiveView view(client, {.fields = {{RowField::Motion}}, .delta = true});
  view.next(0ms);
  const float start = view.position(1).value().x;
  CHECK(wait_until([&] { return view.position(1).value().x > start + 3; }));
  CHECK(!view.next(0ms));
}

TEST_CASE_FIXTURE(WithCli, "LiveData gives the values at first, and then the newest") {
  Client client(server.address().text());
  client.call(SetData{{{"lives", 3.0}, {"other", true}}});
  LiveData live(client, {{"lives", "map"}});
  CHECK(live.next(0ms).value().data == Data{{"lives", 3.0}});
  client.call(SetData{{{"map", "Marsh"}}, {"lives"}});
  client.call(Step{});
  CHECK(live.next(patience).value().data == Data{{"map", "Marsh"}});
}

TEST_CASE_FIXTURE(WithCli, "the program sets paths, orders and data") {
  output("path set lane 0,0 10,0 -5,0");
  CHECK(contains(output("path list"), "25"));
  output(
      "spawn --max-hp 9 --speed 2 --path lane --at 3 --armor 4 --data gold=5 --data code=\"07\"");
  check_members(monster(1),
                R"({"go":{"path":"lane","at":3},"armor":4,"data":{"code":"07","gold":5}})");
  CHECK(contains(output("get 1"), "path lane at 3"));
  output("go 1 --to 1,2 --to -3,4");
  CHECK(monster(1)["go"] == Json::parse(R"({"to":[[1,2,0],[-3,4,0]]})"));
  output("go 1 --nearest --team 2 --idle --radius 8 --stop-distance 1");
  CHECK(
      monster(1)["go"] ==
      Json::parse(R"({"chase":{"team":[2],"going":false,"near":{"radius":8}},"stop_distance":1})"));
  output("go 1 --stop --speed 1");
  output("update 1 --unset gold");
  CHECK(!monster(1).contains("go"));
  CHECK(contains(output("cast --count 1 --damage 1 --fields pos,data"), R"({"code":"07"})"));
  CHECK(run("go 1").exit_code == 2);
  output("path remove lane");

  output("data set lives=20 map=marsh hard=true");
  output("data set --unset map");
  CHECK(json("data get")["data"] == Json{{"hard", true}, {"lives", 20}});
  CHECK(json("data get lives map")["data"] == Json{{"lives", 20}});
}

TEST_CASE_FIXTURE(WithCli, "speed, armour and data survive export and import, in each format") {
  spawn(R"([{"max_hp":9,"speed":0.125,"armor":7,"go":{"direction":[1,0]},
             "data":{"=x":"a,\"=b\";\n'é\\","n":9007199254740991,"t":"true","f":-1.5e-7}},{"max_hp":3}])");
  Json expected = world();
  for (const char* name : {"go", "motion"}) expected["monsters"][0].erase(name);
  const TempFolder folder;
  for (const char* name : {"a.csv", "a.tsv", "a.json", "a.jsonl"}) {
    const std::string path = folder.path() / name;
    output("export " + path);
    WithCli other;
    other.output("import " + path);
    CHECK(other.world() == expected);
  }
}

}  // namespace
}  // namespace lasthit::test
