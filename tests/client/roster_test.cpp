// Reading and writing rosters, with no server.
#include "client/cli/roster/roster.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <random>

#include "client/cli/roster/writer.hpp"
#include "client/cli/usage_error.hpp"
#include "tests/support/text.hpp"

namespace lasthit::cli::roster {
namespace {

using namespace std::string_literals;
using test::contains;

/// Such as `2x #7 Rat 3/5 team 1 at 1,2,0 Elite back 9`, without what has its default.
std::string describe(const Entry& entry) {
  const NewMonster& monster = entry.monster;
  std::string text = entry.count == 1 ? "" : fmt::format("{}x ", entry.count);
  if (monster.id) text += fmt::format("#{} ", *monster.id);
  text += std::string(monster.kind) + ' ';
  if (monster.hp) text += fmt::format("{}/", *monster.hp);
  text += fmt::to_string(monster.max_hp);
  if (monster.team != 0) text += fmt::format(" team {}", monster.team);
  const auto [x, y, z] = monster.pos;
  if (monster.pos != Position{}) text += fmt::format(" at {},{},{}", x, y, z);
  for (const FString& flag : monster.flags) text += ' ' + std::string(flag);
  if (monster.respawn_ticks != 0) text += fmt::format(" back {}", monster.respawn_ticks);
  return text;
}

/// The entries, or else the problems.
std::string read(const std::string& file, const ReadOptions& options = {}) {
  const Roster roster = read_roster(file, options);
  TArray<std::string> parts = roster.problems.first();
  if (roster.problems.count() == 0) {
    for (const Entry& entry : roster.entries) parts.Add(describe(entry));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

void check_refused(const std::string& file, const std::string& told,
                   const ReadOptions& options = {}) {
  INFO(file.substr(0, 200), " gives ", read(file, options));
  CHECK(read_roster(file, options).problems.count() > 0);
  CHECK(contains(read(file, options), told));
}

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    const std::string little{static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    bytes += order == std::endian::little ? little : std::string{little[1], little[0]};
  }
  return bytes;
}

TEST_CASE("rows are never taken for a title, nor lists or columns dropped in silence") {
  check_refused("name,hp\nRat,TBD\nBat,5\n\nname,hp,flags\nDragon,500,Boss\n", "line 2");
  CHECK(read("Name,HP\n# small\nRat,4\nname,hp\nDragon,500\n") == "Rat 4; Dragon 500");
  check_refused(R"({"monsters":[{"hp":5}],"bosses":[{"hp":50}]})", "'bosses'");
  check_refused(R"({"bosses":[{"hp":50}],"monsters":[{"hp":5}]})", "'bosses'");
  CHECK(read(R"({"name":"Hive","hp":5,"monsters":[]})") == "Hive 5");
  CHECK(read_roster(",hp,\nGoblin,5,\n").ignored_columns == Names{"column 1 (no name)"});
}

TEST_CASE("a DataTable's FText gives its text, except in an export's own column") {
  const std::string rows = R"csv(
"NSLOCTEXT(""DT_Monsters [0123456789ABCDEF0123456789ABCDEF]"", ""Gob_Name"", ""Goblin, \""Red\"""")",5
"INVTEXT(""Bat"")",6)csv";
  CHECK(read("Name,HP" + rows) == "Goblin, \"Red\" 5; Bat 6");
  CHECK(read(R"json({"kind":"INVTEXT(\"Bat\")","hp":6})json") == "INVTEXT(\"Bat\") 6");
}

TEST_CASE("a total may count each row's monsters, and a Summoner is no sum") {
  check_refused("name,hp,count\nRat,5,2\nBat,6,3\nTotal,28,5\n", "sum of the rows above");
  CHECK(read("name,hp\nRat,5\nBat,5\nSummoner,10\n") == "Rat 5; Bat 5; Summoner 10");
}

TEST_CASE("a file as people save it gives the same monsters as a clean one") {
  for (
      const std::string& file : {
          "kind,hp,x\nFée,1500,2.5\nRat,5,0\n"s,
          "\uFEFFkind;hp;x\r\nFée;1.500;2,5\r\nRat;5,0;0\r\n"s,
          "kind\thp\tx\rF\xE9"
          "e\t1.5E+03\t2.500000\rRat\t5"s,
          "sep=;\nkind;hp;x;;\n;;;;\nFée;1 500;2,5;;\n\nRat;5;;;\n"s,
          "[Draft] \"Marsh; by Name, HP\nName\nHealth\n\n,Name,HP,X\n,Fée,\"1,500\",2.5\n,Rat,5,\n"s,
          " kind , hp\u00A0, x\n\u00A0Fée , \"1500\" , +2.5\n# small\nkind,hp,x\nRat,5e0,-0\n"s,
          "```csv\nkind,hp,x\nFée,1500,2.5\nRat,5,0\n```\n"s,
          utf16(u"\uFEFFkind\thp\tx\r\nFée\t1500\t2,5\r\nRat\t5\t0", std::endian::little),
          utf16(u"kind,hp,x\nFée,1500,2.5\nRat,5,0", std::endian::little),
          utf16(u"kind,hp,x\nFée,1500,2.5\nRat,5,0", std::endian::big),
          R"([{"name":"Fée","hp":"1500","x":2.500,"loot":[{"hp":1}]},{"Kind":"Rat","MaxHP":5,"x":null}])"s,
          "{\"kind\":\"Fée\",\"hp\":1.5e3,\"pos\":[2.5,0]}\r\n\n{\"kind\":\"Rat\",\"hp\":5}\n"s,
          R"({"tick":3,"monsters":[{"kind":"Fée","hp":1500,"pos":{"Y":0,"X":2.5}},{"kind":"Rat","hp":5}],"missing":[4]})"s,
      }) {
    INFO(file);
    CHECK(read(file) == "Fée 1500 at 2.5,0,0; Rat 5");
  }
}

TEST_CASE("a DataTable's export is understood") {
  CHECK(read(R"x(---,MaxHealth,Pos,Flags
Imp,"150.000000","(X=1.000000,Y=-2.500,Z=3.000000)","(""Elite"",""Flying"")"
Rat,"5.000000","X=1.000 Y=2.000","()")x") == "Imp 150 at 1,-2.5,3 Elite Flying; Rat 5 at 1,2,0");
}

TEST_CASE("the stronger name gets the field, and the other is ignored") {
  const Roster roster = read_roster("---,Name,kind,Hit-Points,hp\nRow1,Bob,Orc,9,4");
  CHECK(describe(roster.entries[0]) == "Orc 4/9");
  CHECK(roster.ignored_columns == Names{"---", "Name"});
  CHECK(read("---,Name,hp\nRow1,Bob,4") == "Bob 4");
  check_refused("max health,hit_points\n1,2", "--column max_hp=HEADER");
  check_refused("hp,x,pos\n1,2,\"3,4\"", "--column pos=HEADER");
}

TEST_CASE("--column gives a field to any header, or to none") {
  const ReadOptions chosen{.columns = parse_choices({"max_hp=life force", "kind=ID", "team="})};
  CHECK(read("id,Life_Force,name,team\norc,7,Bob,red", chosen) == "orc 7");
  check_refused("id,hp\norc,7", "no column 'life force'", chosen);
  check_refused(R"([{"id":"orc","hp":7}])", "no column 'life force'", chosen);
  CHECK_THROWS_AS(parse_choices({"speed=Pace"}), UsageError);
  CHECK_THROWS_AS(parse_choices({"hp"}), UsageError);
}

TEST_CASE("a number with two readings needs the file or the user to settle it") {
  check_refused("kind;hp\nOrc;1,000", "line 2: column 'hp': '1,000' is ambiguous");
  check_refused("hp;x;y\n1.000;1,5;2.5", "--decimal");
  check_refused("hp;pos\n1;1,5, 2", "is ambiguous");
  CHECK(read("hp\tx\n1,000\t0", {.decimal = DecimalMark::Point}) == "Monster 1000");
  CHECK(read("hp\tx\n1,000\t0", {.decimal = DecimalMark::Comma}) == "Monster 1");
  CHECK(read("hp;x\n1,000;0\n1,234,567;0") == "Monster 1000; Monster 1234567");
  CHECK(read("hp,x\n5,1.125") == "Monster 5 at 1.125,0,0");
  CHECK(read("hp;pos\n5;1,5 2,250") == "Monster 5 at 1.5,2.25,0");
}

TEST_CASE("ids are exact") {
  CHECK(read("id,hp\n9007199254740991.0,1") == "#9007199254740991 Monster 1");
  check_refused("id,hp\n9007199254740992,1", "out of range");
  check_refused("id,hp\n9.0072E+15,1", "out of range");
  check_refused("id,hp\n1.23457E+15,1", "looks rounded");
}

TEST_CASE("a bad cell is told by line, column and text") {
  check_refused("kind,hp\r\n\"a\r\n\"\"b\",1\r\nRat,lots",
                "line 4: column 'hp': 'lots' is not a number");
  check_refused("[\n{\"hp\":1},\n{\"kind\":\"a\",\n\"HP\":true}]", "line 4: column 'HP': 'true'");
  check_refused("kind,hp\nOrc,x\nkind,hp\nRat,5", "line 2: column 'hp': 'x'");
  check_refused("hp\n2.5", "'2.5' is not a whole number");
  check_refused("hp\n0", "must be 1 to 10000000000");
  check_refused("hp\n1e999999999", "out of range");
  check_refused("hp,x\n1,2e9", "must be -1e9 to 1e9");
  check_refused("kind,hp\nOrc,", "line 2: column 'hp' is empty");
  check_refused("hp,max_hp\n6,5", "'6' is above the max_hp of 5");
  check_refused("hp,kind\n1," + std::string(65, 'k'), "has 65 bytes");
  check_refused("hp,flags\n1,elite|Shiny", "flag 'Shiny'", {.known_flags = FlagNames{"Elite"}});
  check_refused("id,hp\n7,1\n7,1", "line 3: column 'id': '7' is also the id on line 2");
  check_refused("id,hp,count\n7,1,2", "cannot share one id");
  check_refused("hp,count\n1,1e12", "must be 0 to 10000000");
  check_refused("kind,hp\nOrc,1\x1b[2J\0"s, R"('1\x1b[2J\x00' is not a number)");
}

TEST_CASE("a file that cannot be read as meant is refused with the cause") {
  check_refused(" \n", "empty");
  check_refused("PK\x03\x04", "save the roster as CSV");
  check_refused("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "save the roster as CSV");
  check_refused("kind,hp\nFée,1\nF\xE9,2", "line 3: this is not UTF-8");
  check_refused("kind,hp\n\"Orc,1\n\"Rat\",2", "line 2: the quote");
  check_refused("kind,hp,\nOrc,1,500,", "line 2: '500' lies beyond");
  check_refused("kind,hp\nOrc,4\nRat,5\nTotal,9", "line 4: 'Total' is the sum");
  check_refused("kind,life\nOrc,4", "found 'kind', 'life'");
  check_refused("[{\"hp\":1},\n{\"hp\":}]", "line 2: bad JSON after key 'hp'");
  check_refused("[{\"hp\":1},", "bad JSON");
  check_refused("[[1]]", "expected an object");
  check_refused("{\"hp\":1,\"deep\":" + std::string(200'000, '['), "bad JSON");
}

TEST_CASE("tables as games keep them give their monsters") {
  const auto with = [](const char* choice) {
    return ReadOptions{.columns = parse_choices({choice})};
  };
  const std::vector<std::pair<std::string, ReadOptions>> files{
      {"#\tTitle\t\n#\tName\tMaxHP\n#\tstring\tint\n\tNewt\t12\n#old\tEel\t1\t2\n\tHeron\t90", {}},
      {"name,hp,x\nFString,int32,float\n,(points),m\nNewt,12\nHeron,90", {}},
      {"name,hp,x\n,-,m\nNewt,12\nHeron,90", {}},
      {"Name,MaxHP\ntext,hp\nNewt,12\nHeron,90", {}},
      {"Author,Bob\nVersion,3\n\nname,hp\nNewt,12\nHeron,90", {}},
      {R"({"name":"Marsh","tags":[1],"foes":[{"name":"Newt","hp":12},null,{"name":"Heron","hp":90}]})",
       {}},
      {R"({"version":2,"Newt":{"maxHP":12,"loot":[{}]},"h1":{"name":"Heron","maxHP":90}})", {}},
      {R"([null,{"name":" Newt\u00a0","hp":12},{"kind":"Heron ","hp":90}])", {}},
      {R"({"Newt":{"Stats":[0,{"Life":12}]},"Heron":{"stats":[null,{"life":90}]}})",
       with("max_hp=Stats.1.Life")},
      {R"([{"name":{"str":"Newt"},"hp":12},{"name.str":"Heron","hp":90}])", with("kind=name.str")},
      {"name\thp\nNewt\t12\nPost\t\nHeron\t90", {.skip_without_hp = true}},
      {R"([{"name":"Newt","hp":12},{"name":"Post"},{"name":"Heron","hp":90}])",
       {.skip_without_hp = true}}};
  for (const auto& file : files) {
    INFO(file.first);
    CHECK(read(file.first, file.second) == "Newt 12; Heron 90");
  }
  CHECK(read("name,hp\n#1 Fan,5\n\"Big\" Bob,\"6\"\n5\" Gun,7\n\" Rat\",8") ==
        "#1 Fan 5; \"Big\" Bob 6; 5\" Gun 7;  Rat 8");
  CHECK(read("name,hp\nRat,5\nBat,5\nTotality Wraith,10") == "Rat 5; Bat 5; Totality Wraith 10");
  CHECK(read("hp,name\n12,Troll", {.encoding = "CP1258"}) == "Troll 12");
  CHECK(
      read(
          R"json([{"name":"INVTEXT(\"a\\r\\nb\\\\n\")","hp":1},{"name":"LOCTABLE(\"/Game/T\", \"Imp\")","hp":2}])json") ==
      "a\r\nb\\n 1; Imp 2");
  check_refused("name,life\nNewt,12\nHeron,90\n\nname,hp\nDragon,500", "lines 1 to 3");
  check_refused("name,hp\nNewt,12\nstring,int", "line 3");
  CHECK(read_roster("HP,FLOOR,LEDGER\n9,5,no").entries[0].monster.floor == 5);
  check_refused(R"([{"name":"Post"}])", "no column gives", {.skip_without_hp = true});
  check_refused(R"([{"hp":1,"pos":[1,null,3]}])", "is not a position");
}

TEST_CASE("a refusal that a whole column causes names the option that cures it") {
  CHECK(read_roster("id,name,hp\na,Newt,12\nb,Post,").cures ==
        Names{"--skip-without-hp", "--column id="});
  CHECK(read_roster(R"([{"hp":1,"flags":["SWIMS"]}])", {.known_flags = FlagNames{"Elite"}}).cures ==
        Names{"--column flags="});
  CHECK(read_roster("hp,n\n12 (2d8),12", {.columns = parse_choices({"max_hp=n"})}).cures ==
        Names{"--column hp="});
  CHECK(read_roster("id,hp\n1,1\n2,1\nx,1").cures.IsEmpty());
}

TEST_CASE("many problems are counted, and the first are kept") {
  std::string file = "kind,hp\n";
  for (int row = 0; row < 500; ++row) file += "Orc,x\n";
  const Problems problems = read_roster(file).problems;
  CHECK(problems.count() == 500);
  CHECK(problems.first().Num() == 20);
}

Monster awkward_monster(std::mt19937& random, Id id) {
  const std::vector<std::string> pieces{"=",  "+",   "-",  "@",   "'",    "\"",    " ",
                                        "\t", "\r",  "\n", ",",   ";",    "|",     "#",
                                        "é",  "007", "a",  "\0"s, "kind", "\u00A0"};
  Monster monster{.id = id, .hp = 1'125, .max_hp = 10'000'000'000, .team = 7, .respawn_ticks = 9};
  for (auto left = 1 + random() % 4; left > 0; --left) {
    monster.kind += pieces[random() % pieces.size()];
  }
  monster.pos = {1.125F, -static_cast<float>(random() % 8'000) / 8,
                 std::bit_cast<float>(static_cast<uint32>(random() % 0x4E000000))};
  monster.flags = {"Elite", "Boss"};
  return monster;
}

TEST_CASE("what is written reads back as the same monsters") {
  for (const Format format : {Format::Csv, Format::Tsv, Format::Json, Format::JsonLines}) {
    CHECK(read(RosterWriter(format, Destination::File).finish()) == "");

    std::mt19937 random(1);
    RosterWriter writer(format, Destination::File);
    TArray<std::string> expected;
    for (Id id = 0; id < 3'000; ++id) {
      const Monster one = awkward_monster(random, id);
      writer.add(one);
      expected.Add(describe({{one.id, one.kind, one.hp, one.max_hp, one.team, one.pos, one.flags,
                              one.respawn_ticks}}));
    }
    const Roster roster = read_roster(std::move(writer).finish());
    REQUIRE(roster.problems.count() == 0);
    REQUIRE(roster.entries.Num() == expected.Num());
    for (int32 row = 0; row < expected.Num(); ++row) {
      REQUIRE(describe(roster.entries[row]) == expected[row]);
    }
  }
}

}  // namespace
}  // namespace lasthit::cli::roster
