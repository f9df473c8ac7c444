// `lasthit import` and `lasthit export`, against the real server.
#include <csignal>
#include <fstream>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

struct Rosters : Connected {
  using Connected::Connected;

  Outcome run(const Launch& launch) const { return run_cli(server.address(), launch); }
  Outcome bring(const std::string& file, Arguments more = {}) const {
    more.insert(more.begin(), {"import", "-"});
    return run({.arguments = more, .input = file});
  }
  Json monsters() { return world().at("monsters"); }

  /// Imports as a user would, who pastes what each refusal offers into a shell.
  void follow_advice(const std::string& file, std::string options = "") const {
    constexpr std::string_view lead = "try adding";
    for (int attempt = 0; attempt < 3; ++attempt) {
      const Outcome outcome =
          Process("/bin/sh",
                  {.arguments = {"-c", R"(exec "$0" import - )" + options, LASTHIT_CLI_PATH},
                   .environment = {{"LASTHIT_SERVER", server.address().text()}},
                   .input = file})
              .wait();
      if (outcome.exit_code == 0) return;
      const std::string last = lines_of(outcome.err).back();
      REQUIRE_MESSAGE(contains(last, lead), outcome.err);
      options += last.substr(last.find(lead) + lead.size());
    }
    FAIL("the advice leads nowhere: ", options);
  }
};

/// An import of two requests, with the test between it and the server.
struct Relayed : Rosters {
  Relayed() { spawn(R"([{"kind":"Resident","max_hp":1}])"); }

  /// Passes requests and replies on, and returns the first spawn unsent.
  std::string relay_until_spawn() {
    for (;;) {
      std::string line = link->read_line();
      if (Json::parse(line).at("method") == "spawn") return line;
      relay(line);
    }
  }
  void relay(const std::string& line) { link->send_line(peer.exchange(line).dump()); }

  Launch start() {
    listener.listen();
    return {.arguments = {"import", "-", "--server", listener.address().text()},
            .input = "kind,hp,count\nRat,5,4000"};
  }

  Listener listener;
  Process importer{LASTHIT_CLI_PATH, start()};
  std::optional<Socket> link{listener.accept()};
};

std::string text_in(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string roster(const std::string& name) {
  return text_in(LASTHIT_FIXTURES_DIR "/rosters/" + name);
}

TEST_CASE_FIXTURE(Rosters, "the example is spawned in file order, and its columns are told") {
  const Outcome outcome = run({{"import", LASTHIT_EXAMPLES_DIR "/marsh.csv"}});
  CHECK(outcome.exit_code == 0);
  CHECK(contains(outcome.out, "Name as kind, Max HP as max_hp"));
  CHECK(contains(outcome.out, "columns ignored: Notes\ntick 0: imported 71 monsters\n"));
  check_members(monster(40), R"({"kind":"Bog Midge","hp":4,"flags":["Flying"],"respawn":120})");
  check_members(monster(41), R"({"kind":"Reed Stalker","team":1,"pos":[-4.5,15,0]})");
}

TEST_CASE_FIXTURE(Rosters, "--json prints one object, and --column may be repeated") {
  const Outcome outcome = bring("Beast,Life,Lair\nOrc,7,Cave",
                                {"--column", "kind=Beast", "--column", "hp=Life", "--json"});
  check_members(Json::parse(outcome.out), R"({"imported":1,"passed_over":["Lair"],
    "used":[{"column":"Beast","field":"kind"},{"column":"Life","field":"max_hp"}]})");
  CHECK(bring("hp\n1", {"--column", "mana=hp"}).exit_code == 2);
}

TEST_CASE("following the advice gives every monster its name and its HP") {
  const std::vector<std::pair<std::string, std::string>> files{
      {roster("name-object-hint.json"), ""},
      {roster("no-name-column.csv"), ""},
      {roster("two-header-rows.csv"), ""},
      {roster("two-header-rows.csv"), "--column max_hp=Leben"},
      {"Name,HP\nmobName,mobHP\nstring,int\nNewt,12\nHeron,90", ""},
      {"size,Beast's $title,hp\nsmall,Newt,12\nsmall,Heron,90", ""},
      {"id,creature,hp\nm1,Newt,12\nm2,Heron,90", ""},
      {"name,creature,hp\n,Newt,12\n,Heron,90", ""},
      {",hp\nNewt,12\nHeron,90", ""},
      {"Newt,12,2\nHeron,90,1", "--column max_hp=2"},
      {R"([{"info":{"size":"small","name":"Newt"},"hp":12},{"info":{"name":"Heron"},"hp":90}])",
       ""},
      {R"([{"name":{"one":"Newt","many":"Newts"},"hp":12},{"name":"Heron","hp":90}])", ""},
      {R"([{"name":{"one":"Newt"},"hp":12},{"name":{"any":"Heron"},"hp":90}])", ""}};
  for (const auto& file : files) {
    INFO(file.first, " with ", file.second);
    Rosters fresh;
    fresh.follow_advice(file.first, file.second);
    CHECK(column(fresh.monsters(), "kind") == Json{"Newt", "Heron"});
    CHECK(column(fresh.monsters(), "max_hp") == Json{12, 90});
  }
}

TEST_CASE_FIXTURE(Rosters, "ids that are words become the names, if there are no others") {
  follow_advice(roster("word-ids-only.csv"));
  CHECK(column(monsters(), "kind") == Json{"newt", "heron"});
}

TEST_CASE_FIXTURE(Rosters, "the advice on repeated ids keeps every row") {
  follow_advice(roster("repeated-ids.csv"));
  CHECK(column(monsters(), "kind") == Json{"Newt", "Heron", "Grey Heron"});
}

TEST_CASE_FIXTURE(Rosters, "a table with no header is read whole, by its columns' numbers") {
  follow_advice(roster("no-header.csv"), "--column max_hp=3");
  CHECK(column(monsters(), "kind") == Json{"Newt", "Toad", "Heron", "Pike"});
  CHECK(column(monsters(), "max_hp") == Json{24, 30, 56, 60});
}

TEST_CASE_FIXTURE(Rosters, "a header behind slashes keeps its ids") {
  CHECK(bring(roster("slash-header.csv")).exit_code == 0);
  CHECK(column(monsters(), "id") == Json{1002, 1003});
}

TEST_CASE_FIXTURE(Rosters, "both readings of a floor are offered, and each works") {
  const std::string file = roster("dungeon-floor.csv");
  const Outcome outcome = bring(file);
  CHECK(contains(outcome.err, "--column floor= "));
  CHECK(contains(outcome.err, "--column floor=floor "));
  CHECK(monsters().empty());
  follow_advice(file, "--column floor=");
  follow_advice(file, "--column floor=floor");
  call("cast", R"({"count":4,"damage":1000})");
  CHECK(column(monsters(), "id") == Json{3, 4});
  CHECK(column(monsters(), "hp") == Json{1, 3});
}

TEST_CASE("what release 0.2 exported imports whole") {
  const std::string stem = LASTHIT_FIXTURES_DIR "/export-0.2/horde.";
  for (const char* extension : {"csv", "json"}) {
    Rosters fresh;
    CHECK(fresh.run({{"import", stem + extension}}).err == "");
    CHECK(fresh.monsters() == Json::parse(text_in(stem + "json")));
  }
}

TEST_CASE_FIXTURE(Rosters, "text that is not UTF-8 is refused until its encoding is named") {
  const std::string chinese = "name,hp\n\xB2\xD4\xF0\xD8,90";
  CHECK(contains(bring(chinese).err, "--encoding"));
  CHECK(bring(chinese, {"--encoding", "GBK"}).err == "");
  CHECK(column(monsters(), "kind") == Json{"苍鹭"});
}

TEST_CASE_FIXTURE(Rosters, "what was ignored or skipped is told") {
  const std::string patchy = "name,hp\nstring,int\nPost,\nNewt,12";
  CHECK(bring(patchy).err.ends_with("try adding --skip-without-hp\n"));
  CHECK(contains(bring(patchy, {"--skip-without-hp"}).out,
                 "ignored 1 row of comments, headings, types or units\nskipped 1 row without HP"));
}

TEST_CASE_FIXTURE(Rosters, "every bad row is told, and nothing is imported") {
  spawn(R"([{"id":9,"max_hp":1}])");
  const Json before = world();
  const Outcome outcome = bring("id,hp,flags\n1,5,\n2,many,\n3,5,Shiny\n9,5,");
  CHECK(outcome.exit_code == 1);
  CHECK(contains(outcome.err, "line 3: column 'hp': 'many'"));
  CHECK(contains(outcome.err, "line 4: column 'flags': 'Shiny'"));
  CHECK(contains(outcome.err, "line 5: id 9 is taken"));
  CHECK(world() == before);
}

TEST_CASE_FIXTURE(Rosters, "a dry run changes nothing, and needs no server") {
  CHECK(contains(bring("kind,hp,count\nOrc,7,3", {"--dry-run"}).out, "would import 3 monsters"));
  CHECK(monsters().empty());

  const Listener nobody;
  const Outcome alone = run_cli(nobody.address(), {{"import", "--dry-run", "-"}, {}, "hp\n7"});
  CHECK(alone.exit_code == 0);
  CHECK(contains(alone.err, "not checked"));
  CHECK(run_cli(nobody.address(), {{"import", "-"}, {}, "hp\n7"}).exit_code == 1);
}

TEST_CASE_FIXTURE(Rosters, "a dry run finds an id that a waiting monster holds") {
  spawn(array_of(2'500, R"({"max_hp":1,"respawn":5})"));
  call("damage", R"({"id":2400,"amount":1})");
  const Outcome outcome = bring("id,hp\n9000,5\n2400,5\n0,5", {"--dry-run"});
  CHECK(outcome.exit_code == 1);
  CHECK(lines_of(outcome.err).size() == 2);
  CHECK(contains(outcome.err, "line 3: id 2400 is taken"));
}

TEST_CASE_FIXTURE(Rosters, "the server's refusal of one monster is told by its line") {
  CHECK(contains(bring("id,hp\n,5\n1,5\n7,5").err, "refused line 3:"));
  CHECK(monsters().empty());
}

TEST_CASE("a refusal part-way takes back what was spawned, and no more") {
  Rosters small(empty_world({"--max-monsters", "7000"}));
  small.spawn(R"([{"max_hp":1}])");
  const Json before = small.world();
  const Outcome outcome = small.bring("hp,count\n5,8000");
  CHECK(outcome.exit_code == 1);
  CHECK(contains(outcome.err, "took back 6000 monsters"));
  CHECK(small.world() == before);
}

TEST_CASE_FIXTURE(Relayed, "Ctrl-C takes back what was spawned, but not another's monster") {
  const std::string first = relay_until_spawn();
  importer.signal(SIGINT);
  relay(first);
  spawn(R"([{"kind":"Newcomer","max_hp":1}])");
  relay(link->read_line());
  CHECK(importer.wait().exit_code == 1);
  CHECK(column(monsters(), "kind") == Json{"Resident", "Newcomer"});
}

TEST_CASE_FIXTURE(Relayed, "a lost connection tells what may remain") {
  relay(relay_until_spawn());
  link.reset();
  const Outcome outcome = importer.wait();
  CHECK(outcome.exit_code == 1);
  CHECK(
      contains(outcome.err,
               "3000 imported monsters (the first has id 2, the last 3001) may remain, and 1000"));
}

TEST_CASE_FIXTURE(Rosters, "an export of several pages imports to the same monsters") {
  spawn(R"([{"id":0,"kind":"=1+1","hp":3,"max_hp":9,"pos":[1.125,-0.1,1e9],"flags":"boss,elite"},
            {"kind":" a;\"b\"\r\n\u0000é","max_hp":10000000000,"team":9,"respawn":60}])");
  spawn(array_of(10'000, R"({"max_hp":5})"));
  spawn(R"([{"id":9007199254740991,"kind":"'=x","max_hp":1}])");
  const std::string digest = call("digest").at("digest");
  const TempFolder folder;
  for (const char* name : {"horde.csv", "horde.json"}) {
    const std::string path = folder.path() / name;
    CHECK(contains(run({{"export", path}}).out, "exported 10003 monsters"));
    Rosters copy;
    CHECK(copy.run({{"import", path}}).err == "");
    CHECK(copy.call("digest").at("digest") == digest);
  }
  CHECK(contains(text_in(folder.path() / "horde.csv"), "\n0,'=1+1,9,3,"));
  CHECK(Json::parse(run({{"export", "--json"}}).out).at(0) == monster(0));
}

TEST_CASE_FIXTURE(Rosters, "export keeps control codes off a terminal") {
  spawn(R"([{"kind":"\u001b[2J","max_hp":1}])");
  CHECK(contains(run({.arguments = {"export"}, .terminal = true}).out, R"(1,\x1b[2J,1)"));
}

TEST_CASE_FIXTURE(Rosters, "a monster that waits to respawn is exported as it will return") {
  spawn(R"([{"kind":"Boss","hp":5,"max_hp":900,"respawn":5,"pos":[7,7],"home":[1,2]},
            {"max_hp":9,"respawn":5,"pos":[3,4]}])");
  call("cast", R"({"count":2,"damage":9})");
  const std::string csv = run({{"export"}}).out;
  const std::string json = run({{"export", "--json"}}).out;
  call("step", R"({"ticks":5})");
  for (const std::string& file : {csv, json}) {
    Rosters copy;
    CHECK(copy.bring(file).err == "");
    CHECK(copy.monsters() == monsters());
  }
}

TEST_CASE_FIXTURE(Rosters, "an export that fails half written leaves the old file, and no other") {
  spawn(array_of(1000, R"({"max_hp":9})"));
  const TempFolder folder;
  const std::string path = folder.path() / "horde.csv";
  std::ofstream(path) << "precious";
  // With SIGXFSZ ignored, a write past the limit fails as it would on a full disk.
  const Outcome outcome =
      Process("/bin/sh", {.arguments = {"-c", R"(trap '' XFSZ; exec "$0" export "$1")",
                                        LASTHIT_CLI_PATH, path},
                          .environment = {{"LASTHIT_SERVER", server.address().text()}},
                          .limits = {{RLIMIT_FSIZE, 4096}}})
          .wait();
  CHECK(outcome.exit_code == 1);
  CHECK(contains(outcome.err, "cannot write " + path));
  CHECK(text_in(path) == "precious");
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 1);
}

TEST_CASE("an export that reaches no server leaves the old file") {
  const TempFolder folder;
  const std::string path = folder.path() / "horde.csv";
  std::ofstream(path) << "precious";
  const Listener nobody;
  CHECK(run_cli(nobody.address(), {{"export", path}}).exit_code == 1);
  CHECK(text_in(path) == "precious");
}

}  // namespace
}  // namespace lasthit::test
