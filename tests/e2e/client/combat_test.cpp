// The combat rules through the `lasthit` program, the library, zones and rosters.
#include <fstream>
#include <lasthit/client/zones.hpp>

#include "tests/e2e/client/cli_fixture.hpp"

namespace lasthit::test {
namespace {

TEST_CASE_FIXTURE(WithCli, "get shows a shield, a floor, granted flags and credit") {
  output(
      "spawn --max-hp 1000 --floor 200 --resist Fire=50,all=-10 --home 1,2 --score 2.5 --ledger");
  CHECK(contains(output("damage 1 5000 --of max_hp --type fire --source 7"), "dealt 300 HP"));
  output("effect add 1 --name Ward --absorb 200 --lasts 120 --flags Boss");
  CHECK(
      output("get 1") ==
      "ID  KIND      HP  MAX HP  HEALTH      SHIELD  FLOOR  SCORE  TEAM  POSITION  HOME   RESPAWN  "
      "RESIST           CREDIT  FLAGS\n"
      " 1  Monster  700    1000  ▓▓█████▒▒░     200    200    2.5     0  0,0,0     1,2,0    never  "
      "all=-10,fire=50  7: 300  +Boss\n"
      "tick 0: 1 monster\n");
  CHECK(output("effect list 1") ==
        "NAME  SOURCE  SHIELD  GRANTS  ENDS\n"
        "Ward    none     200  Boss     120\n"
        "tick 0: 1 effect\n");
  CHECK(output("damage 1 9000") == "tick 0: dealt 500 HP, shields absorbed 200\nfloored: 1\n");

  output("update 1 --reset --home none --resist none --no-ledger --floor 0");
  output("move 1 5,5 --score 0");
  CHECK(monster(1).size() == 8);
  CHECK(monster(1).at("hp") == 1000);
}

TEST_CASE_FIXTURE(WithCli, "cast takes a cone round a monster, and an effect of any kind") {
  spawn(
      R"([{"id":7,"max_hp":900,"pos":[10,10]},{"id":8,"max_hp":900,"pos":[15,11],"resist":{"fire":50}},
            {"id":9,"max_hp":900,"pos":[5,10],"flags":"Elite"}])");
  const Json cone = json(
      "cast --damage 300 --type fire --count 8 --near-id 7 --radius 12 --facing 1,0 --angle 60");
  CHECK(column(cone.at("targets"), "amount") == "[300,150]"_json);
  output(
      "cast --count 8 --flags Elite --effect Burn --effect-flags Boss --damage 9 --every 2 --type "
      "ice --of HP");
  check_members(call("effect.list", R"({"id":9})").at("effects").at(0),
                R"({"flags":["Boss"],"damage":9,"type":"ice","of":"hp"})");
}

TEST_CASE_FIXTURE(WithCli, "options that contradict each other are bad usage") {
  const std::map<std::string, std::string> cases{
      {"lowest --near 1,1 --near-id 7", "--near and --near-id exclude each other"},
      {"lowest --angle 60", "--angle needs --near or --near-id"},
      {"effect add 1 --name Ward --absorb 5 --every 3", "--every needs --damage"},
      {"effect add 1 --name Ward", "--speed-percent or --flags"},
      {"cast --count 1 --damage 1 --lasts 3", "--lasts needs --effect"},
      {"update 1 --ledger --no-ledger", "exclude each other"},
      {"update 1 --resist fire", "--resist: expected TYPE=PERCENT"}};
  for (const auto& entry : cases) {
    const Outcome outcome = run(entry.first);
    INFO(entry.first, ": ", outcome.err);
    CHECK(outcome.exit_code == 2);
    CHECK(contains(outcome.err, entry.second));
  }
}

TEST_CASE_FIXTURE(WithCli, "the library sends and reads the new members") {
  Client client(server.address().text());
  client.call(
      Spawn{{{.max_hp = 100, .resist = {{"Ice", -50}}, .home = Position(), .ledger = true}}});
  client.call(AddEffect{{1}, {.name = "Ward", .absorb = 5}});
  client.call(
      AddEffect{{1}, {.name = "Rot", .damage = 1, .every_ticks = 1, .of = ShareOf::Deficit}});
  CHECK(client.call(Damage{.hits = {{1, 10}}, .type = "ice"}).absorbed == 5);
  CHECK(client.call(ListEffects{1}).effects[0].of == ShareOf::Deficit);
  const Monster read = client.call(LowestFull{{.where = {.near = Near{.id = 1}}}}).monsters[0];
  CHECK(read.resist == Resistances{{"ice", -50}});
  CHECK(read.home == Position());
  CHECK(read.credit == TArray<Credit>{{std::nullopt, 10}});
}

TEST_CASE_FIXTURE(WithCli, "zones merge by score, and refuse near.id") {
  Connected other;
  spawn(R"([{"id":1,"max_hp":1,"score":5},{"id":2,"max_hp":1,"score":-3}])");
  other.spawn(R"([{"id":3,"max_hp":1},{"id":4,"max_hp":1,"score":7.5}])");
  const std::string both =
      " --server " + server.address().text() + "," + other.server.address().text();
  CHECK(column(json("lowest --by score --reverse" + both).at("monsters"), "id") ==
        "[4,1,3,2]"_json);
  const Outcome refused = run("lowest --near-id 1" + both);
  CHECK(refused.exit_code == 2);
  CHECK(contains(refused.err, "near.id"));
}

TEST_CASE_FIXTURE(WithCli, "an export in any format imports to the same five fields") {
  spawn(R"([{"kind":"two\nlines","max_hp":5},{"max_hp":9,"resist":{"fire":-20,"all":5},"floor":3,
            "score":-1.125,"home":[1.125,-2,1e9],"ledger":true},{"max_hp":9,"home":[0,0]}])");
  const Json expected = world();
  call("effect.add", R"({"ids":[2],"effect":{"name":"Ward","absorb":5,"flags":"Boss"}})");
  const TempFolder folder;
  for (const char* name : {"a.csv", "a.tsv", "a.json", "a.jsonl"}) {
    const std::string path = folder.path() / name;
    output("export " + path);
    WithCli fresh;
    CHECK(fresh.json("import " + path).at("passed_over") == Json::array());
    CHECK(fresh.world() == expected);
  }
}

TEST_CASE_FIXTURE(WithCli,
                  "a column that only shares a field's name can be left out, as the advice says") {
  const TempFolder folder;
  const std::string path = folder.path() / "roster.csv";
  std::ofstream(path) << "Name,HP,Floor,Home,Resist,Score\nNewt,12,Cellar,Swamp,fire,4\n";
  const std::string advice = " --column floor= --column home= --column resist=";
  CHECK(contains(run("import " + path).err, "try adding" + advice));
  CHECK(json("import " + path + advice).at("passed_over") == R"(["Floor","Home","Resist"])"_json);
  CHECK(monster(1).at("score") == 4);
  std::ofstream(path) << "name,hp,resist\nNewt,12,fire=50 | FIRE=1\n";
  CHECK(contains(run("import " + path).err, "line 2: column 'resist'"));
}

}  // namespace
}  // namespace lasthit::test
