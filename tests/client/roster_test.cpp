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
  TArray<std::string> parts = roster.problems.first;
  if (roster.problems.count == 0) {
    for (const Entry& entry : roster.entries) parts.Add(describe(entry));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

void check_refused(const std::string& file, const std::string& told,
                   const ReadOptions& options = {}) {
  INFO(file.substr(0, 200), " gives ", read(file, options));
  CHECK(read_roster(file, options).problems.count > 0);
  CHECK(contains(read(file, options), told));
}

ReadOptions choosing(const Names& choices) { return {.columns = parse_choices(choices)}; }

TEST_CASE(
    "data is typed as pairs or as JSON, and a column that means something else can be left out") {
  const Roster roster =
      read_roster("name,hp,Armour,data\nRat,3,2,gold=5 | name=Bob Rat | boss=true\n", {});
  CHECK(roster.entries[0].monster.armor == 2);
  CHECK(roster.entries[0].monster.data == Data{{"gold", 5.0}, {"name", "Bob Rat"}, {"boss", true}});
  for (const char* cell :
       {"\"a=1, b=2\"", "a=1|a=2", "notes", R"("{""a"":[1]}")", R"("{""a"":1,""a"":2}")"})
    check_refused("name,hp,data\nRat,3,"s + cell, "data");
  const std::string slow = "name,hp,speed\nRat,3,slow\n";
  CHECK(read_roster(slow, {}).problems.cures.Contains("--column speed="));
  CHECK(read(slow, choosing({"speed="})) == "Rat 3");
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
  check_refused(R"({"boss":{"hp":50},"minions":[{"hp":5}]})", "'boss'");
  check_refused("creature,life\nNewt,12\nHealth,5\n", "'life'");
}

TEST_CASE("monsters that were sorted above the header are not taken for a title") {
  check_refused("Heron,90\nname,hp\nNewt,12", "line 1");
  check_refused("Heron,90,1\n\nname,hp,team\nNewt,12,1", "line 1");
  CHECK(read("Version,3\nname,hp\nNewt,12", {.first_row = 3}) == "Newt 12");
}

TEST_CASE("a row that may be a comment or a monster is asked about") {
  for (const std::string file :
       {"colour,name,hp\n#00ff00,Newt,12\nred,Heron,90", "#,name,hp\n#1,Newt,12\n2,Heron,90",
        "note,name,hp\n//old,Newt,12\n,Heron,90"}) {
    check_refused(file, "--comments");
    CHECK(read(file, {.skip_comments = false}) == "Newt 12; Heron 90");
    CHECK(read(file, {.skip_comments = true}) == "Heron 90");
  }
  check_refused("name,hp\n#Eel,5", "--comments");
}

TEST_CASE("a header that is kept as a comment names its first column too") {
  for (const std::string mark : {"//", "// ", "#", "# ", ";"}) {
    INFO(mark);
    const std::string rest = "ID,Name,HP\n1002,Newt,12\n" + mark + " old ones\n1003,Heron,90";
    CHECK(read(mark + rest) == "#1002 Newt 12; #1003 Heron 90");
  }
  check_refused("//ID,Name,HP\n1002,Newt,12\n//1003,Eel,5", "--comments");
  CHECK(read("//ID,Name,HP\n1002,Newt,12", choosing({"id=//ID"})) == "#1002 Newt 12");
  CHECK(read("// name, hp\n[{\"hp\":12}]") == "Monster 12");
}

TEST_CASE("a floor is asked about, unless both readings agree or it is an export's") {
  for (const char* file :
       {"Name,Floor,HP\nRat,3,18", "HP,FLOOR,LEDGER\n18,3,no", R"([{"hp":18,"floor":3}])",
        "id,kind,max_hp,hp,team,x,y,z,flags,respawn,floor\n1,Rat,18,18,0,0,0,0,,0,3"}) {
    check_refused(file, "--column floor= ");
    CHECK(read_roster(file, choosing({"floor="})).entries[0].monster.floor == 0);
    CHECK(read_roster(file, choosing({"floor=floor"})).entries[0].monster.floor == 3);
  }
  CHECK(read("name,floor,hp\nRat,0,18\nBat,,5") == "Rat 18; Bat 5");
  CHECK(read_roster("hp,HP Floor\n18,3").entries[0].monster.floor == 3);
}

TEST_CASE("columns go by number, and the row that holds that number is no header") {
  const ReadOptions numbered = choosing({"kind=1", "max_hp=2"});
  for (const std::string top : {"", "Marsh\n\n", "creature;life;level\n"}) {
    INFO(top);
    CHECK(read(top + "Newt;12;5\nToad;30;2\nHeron;90;1", numbered) == "Newt 12; Toad 30; Heron 90");
  }
  check_refused("Newt;12;2\nHeron;90;1", "line 1", numbered);
  check_refused("name,1,2,3\nNewt,12,24,36", "line 1", choosing({"max_hp=3"}));
  CHECK(read("name,1,2,3\nNewt,12,24,36",
             {.columns = parse_choices({"max_hp=3"}), .first_row = 2}) == "Newt 36");
}

TEST_CASE("another unit than the field's is refused, with no offer to drop the column") {
  for (const char* file :
       {"name,hp,respawn\n,points,seconds\nNewt,12,30", "name,hp,respawn\n,-,s\nNewt,12,30",
        "name,hp,respawn\n,,(min)\nNewt,12,30", "#,hp,respawn\n#,int,ms\n,12,30",
        "Monster,Life,Seconds\nname,hp,respawn\nNewt,12,30", "name,hp,respawn\nNewt,12,30 s",
        "name,hp,respawn\nNewt,12,0:30"}) {
    check_refused(file, "ticks", {.skip_without_hp = true});
    CHECK_FALSE(read_roster(file).problems.cures.Contains("--column respawn="));
  }
  check_refused("hp,Respawn (s)\n12,30", "ticks", choosing({"respawn=Respawn (s)"}));
  check_refused("max_hp,hp\nint,%\n200,50", "hit points");
  CHECK(read("name,hp,respawn\n,points,ticks\nNewt,12,30") == "Newt 12 back 30");
}

TEST_CASE("stray quotes cannot swallow rows, but a note may have several lines") {
  check_refused("name,hp,note\nNewt,12,wet\nToad,30,\"\nEel,5,\nHeron,90,\"\n", "line 3");
  check_refused("name;hp;note\r\nToad;30;\"\r\nHeron;90;\"\r\n", "line 2");
  check_refused("note,name,hp\n\",Toad,30\n\",Heron,90\n", "line 2");
  check_refused("name,hp\n\"Big Bob,5\nGun 5\",7\n", "line 2");
  CHECK(read("name,hp,note\nNewt,12,\"Drops:\ngold,5\nwet, cold, slimy\"") == "Newt 12");
  CHECK(read("note,name,hp\n\"wet,\ncold\",Newt,12") == "Newt 12");
}

TEST_CASE("a sep= line may have quotes anywhere") {
  for (const std::string line :
       {"sep=\";\"", "\"sep=;\"", "sep=';'", "sep=\"", "sep=\"\"", "sep=", "sep=é"}) {
    INFO(line);
    CHECK(read(line + "\nname;hp\n\"Newt\";12") == "Newt 12");
  }
}

TEST_CASE("no encoding is guessed, and a byte-order mark outranks the option") {
  const std::vector<std::pair<std::string, std::string>> files{
      {"CP1252", "kind,hp\nF\xE9\x65,5"},
      {"UTF-16LE", utf16(u"kind,hp\nFée,5", std::endian::little)},
      {"UTF-16BE", utf16(u"kind,hp\nFée,5", std::endian::big)}};
  for (const auto& [encoding, file] : files) {
    check_refused(file, "--encoding");
    CHECK(read(file, {.encoding = encoding}) == "Fée 5");
  }
  check_refused(utf16(u"kind,hp\nRat,5", std::endian::big), "--encoding UTF-16BE");
  CHECK(read("\uFEFFkind,hp\nFée,5", {.encoding = "CP1252"}) == "Fée 5");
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
          "kind\thp\tx\rFée\t1.5E+03\t2.500000\rRat\t5"s,
          "sep=;\nkind;hp;x;;\n;;;;\nFée;1 500;2,5;;\n\nRat;5;;;\n"s,
          "[Draft] \"Marsh; by Name, HP\nName\nHealth\n\n,Name,HP,X\n,Fée,\"1,500\",2.5\n,Rat,5,\n"s,
          " kind , hp\u00A0, x\n\u00A0Fée , \"1500\" , +2.5\n# small\nkind,hp,x\nRat,5e0,-0\n"s,
          "```csv\nkind,hp,x\nFée,1500,2.5\nRat,5,0\n```\n"s,
          utf16(u"\uFEFFkind\thp\tx\r\nFée\t1500\t2,5\r\nRat\t5\t0", std::endian::little),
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
  CHECK_THROWS_AS(parse_choices({"mana=Pace"}), UsageError);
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
  check_refused("hp,x\n1,2e9", "1000000000");
  check_refused("kind,hp\nOrc,", "line 2: max_hp");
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
  const std::vector<std::pair<std::string, ReadOptions>> files{
      {"#\tTitle\t\n#\tName\tMaxHP\n#\tstring\tint\n\tNewt\t12\n#old\tEel\t1\t2\n\tHeron\t90",
       {.skip_comments = true}},
      {"name,hp,x\nFString,int32,float\n,(points),m\nNewt,12\nHeron,90", {}},
      {"name,hp,x\n,-,m\nNewt,12\nHeron,90", {}},
      {"Name,MaxHP\ntext,hp\nNewt,12\nHeron,90", {}},
      {"Author,Bob\nVersion,3\n\nname,hp\nNewt,12\nHeron,90", {}},
      {R"({"name":"Marsh","tags":[1],"foes":[{"name":"Newt","hp":12},null,{"name":"Heron","hp":90}]})",
       {}},
      {R"({"version":2,"Newt":{"maxHP":12,"loot":[{}]},"h1":{"name":"Heron","maxHP":90}})", {}},
      {R"([null,{"name":" Newt\u00a0","hp":12},{"kind":"Heron ","hp":90}])", {}},
      {R"({"Newt":{"Stats":[0,{"Life":12}]},"Heron":{"stats":[null,{"life":90}]}})",
       choosing({"max_hp=Stats.1.Life"})},
      {R"([{"name":{"str":"Newt"},"hp":12},{"name.str":"Heron","hp":90}])",
       choosing({"kind=name.str"})},
      {"name\thp\nNewt\t12\nPost\t\nHeron\t90", {.skip_without_hp = true}},
      {R"([{"name":"Newt","hp":12},{"name":"Post"},{"name":"Heron","hp":90}])",
       {.skip_without_hp = true}}};
  for (const auto& file : files) {
    INFO(file.first);
    CHECK(read(file.first, file.second) == "Newt 12; Heron 90");
  }
  CHECK(read("name,hp\n#1 Fan,5\n\"Big\" Bob,\"6\"\n5\" Gun,7\n\" Rat\",8",
             {.skip_comments = false}) == "#1 Fan 5; \"Big\" Bob 6; 5\" Gun 7;  Rat 8");
  CHECK(read("name,hp\nRat,5\nBat,5\nTotality Wraith,10") == "Rat 5; Bat 5; Totality Wraith 10");
  CHECK(read("hp,name\n12,Troll", {.encoding = "CP1258"}) == "Troll 12");
  CHECK(
      read(
          R"json([{"name":"INVTEXT(\"a\\r\\nb\\\\n\")","hp":1},{"name":"LOCTABLE(\"/Game/T\", \"Imp\")","hp":2}])json") ==
      "a\r\nb\\n 1; Imp 2");
  check_refused("name,life\nNewt,12\nHeron,90\n\nname,hp\nDragon,500", "line 2");
  check_refused("name,hp\nNewt,12\nstring,int", "line 3");
  check_refused(R"([{"name":"Post"}])", "no column gives", {.skip_without_hp = true});
  check_refused(R"([{"hp":1,"pos":[1,null,3]}])", "is not a position");
}

TEST_CASE("a refusal that a whole column causes names the option that cures it") {
  const auto cures = [](const char* file, const ReadOptions& options = {}) {
    return read_roster(file, options).problems.cures;
  };
  CHECK(cures("id,name,hp\na,Newt,12\nb,Post,") == Names{"--skip-without-hp", "--column id="});
  CHECK(cures(R"([{"hp":1,"flags":["SWIMS"]}])", {.known_flags = FlagNames{"Elite"}}) ==
        Names{"--column flags="});
  CHECK(cures("hp,n\n12 (2d8),12", choosing({"max_hp=n"})) == Names{"--column hp="});
}

TEST_CASE("no option is offered that would drop a usable value or a monster") {
  for (const char* file :
       {"id,name,hp\n1,a,1\nx,b,1\ny,c,1", "hp,team\n1,red\n1,2", "hp,x\n1,12 m", "hp,x\n1,2e9",
        "hp,flags\n1,Elite|Swims", "name,hp,max_hp\nNewt,12,\nHeron,90,90",
        "name,hp,team\nNewt,TBD,TBD\nHeron,90,1", "name,hp\nNewt,TBD\nHeron,90"}) {
    INFO(file);
    const Problems problems = read_roster(file, {.known_flags = FlagNames{"Elite"}}).problems;
    CHECK(problems.count > 0);
    CHECK(problems.cures.IsEmpty());
  }
}

TEST_CASE("many problems are counted, and the first are kept") {
  std::string file = "kind,hp\n";
  for (int row = 0; row < 500; ++row) file += "Orc,x\n";
  const Problems problems = read_roster(file).problems;
  CHECK(problems.count == 500);
  CHECK(problems.first.Num() == 20);
}

Monster awkward_monster(std::mt19937& random, Id id) {
  const std::vector<std::string> pieces{"=",  "+",   "-",    "@",      "'",  "\"",  " ", "\t",
                                        "\r", "\n",  ",",    ";",      "|",  "#",   "é", "007",
                                        "a",  "\0"s, "kind", "\u00A0", "＝", "'\\", ",5"};
  Monster monster{.id = id, .hp = 1'125, .max_hp = 10'000'000'000, .team = 7, .respawn_ticks = 9};
  for (auto left = 1 + random() % 4; left > 0; --left) {
    monster.kind += pieces[random() % pieces.size()];
  }
  monster.pos = {1.125F, -static_cast<float>(random() % 8'000) / 8,
                 std::bit_cast<float>(static_cast<uint32>(random() % 0x4E000000))};
  monster.flags = {"Elite", "Boss"};
  return monster;
}

TEST_CASE("no kind starts a formula, at whichever delimiter a spreadsheet splits") {
  for (const Format format : {Format::Csv, Format::Tsv}) {
    std::mt19937 random(2);
    RosterWriter writer(format, Destination::Pipe);
    for (const char* kind : {"Newt;=1+1", "＝1+1", "a,＠b", "a;\"=1", "a\n+1", "a\t －1"}) {
      writer.add({.kind = kind});
    }
    for (Id id = 0; id < 3'000; ++id) writer.add({.kind = awkward_monster(random, id).kind});
    const std::string text = std::move(writer).finish();
    for (std::size_t at = 0; (at = text.find_first_of(",;\t\r\n", at)) != std::string::npos;) {
      const std::string cell =
          text.substr(std::min(text.find_first_not_of(" \"", ++at), text.size()), 3);
      for (const char* sign : {"=", "+", "-", "@", "＝", "－", "＠"})
        REQUIRE_FALSE(cell.starts_with(sign));
    }
  }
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
    REQUIRE(roster.problems.count == 0);
    REQUIRE(roster.entries.Num() == expected.Num());
    for (int32 row = 0; row < expected.Num(); ++row) {
      REQUIRE(describe(roster.entries[row]) == expected[row]);
    }
  }
}

}  // namespace
}  // namespace lasthit::cli::roster
