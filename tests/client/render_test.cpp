#include "client/cli/watch/render.hpp"

#include <doctest/doctest.h>

#include "client/cli/text.hpp"
#include "tests/support/text.hpp"

using namespace lasthit;
using namespace lasthit::cli::watch;
using test::contains;

namespace {

ViewState fight() {
  return {.server = "zone:7410",
          .filter = "--team 2",
          .sample = {.info = {.last_death = 2, .tick_rate = 60, .monsters = 9998},
                     .rates = Rates{.ticks = 60, .hits = 42'500, .deaths = 3},
                     .window = {1234,
                                {{.id = 7, .kind = "Goblin", .hp = 40, .max_hp = 80},
                                 {.id = 8,
                                  .kind = "Dragon",
                                  .hp = 9000,
                                  .max_hp = 9000,
                                  .flags = {"Boss", "Flying"}}}},
                     .deaths = {{.id = 1, .kind = "Rat"}, {.id = 2, .kind = "Wolf"}}}};
}

std::string text_of(const ViewState& state, Size size = {}, bool colour = false) {
  std::string text;
  for (const std::string& line : draw(state, size, colour)) text += line + '\n';
  return text;
}

}  // namespace

TEST_CASE("the view has the figures, the window, and the newest death first") {
  const std::string text = text_of(fight());
  for (const char* part : {"zone:7410", "live", "1,234", "42,500", "9,998", "Lowest HP --team 2",
                           "Goblin", "■·", "50%", "9,000", "Boss | Flying", "Rat"}) {
    CHECK_MESSAGE(contains(text, part), std::string(part), " in\n", text);
  }
  CHECK(text.find("Wolf") < text.find("Rat"));
  CHECK_FALSE(contains(text, "\x1b"));
  CHECK(contains(text_of(fight(), {}, true), "\x1b[32m■"));
}

TEST_CASE("any text fills any size exactly, and stays text") {
  ViewState state = fight();
  state.filter = "--kind 竜\n王";
  state.sample.window.monsters[0] = {.id = 9'007'199'254'740'991,
                                     .kind = "竜王竜王竜王竜王竜王竜王\x1b[2J\xc2\x9b",
                                     .hp = 9'999'999'999,
                                     .max_hp = 10'000'000'000};
  state.sample.window.monsters[1].kind = "\x1b]0;x\a\r\xff";
  state.sample.deaths[1].kind = "e\u0301\t🐉🐉🐉🐉🐉🐉🐉🐉🐉🐉";
  for (const int32 rows : {0, 1, 2, 5, 7, 16, 25}) {
    for (int32 columns = 0; columns <= 110; ++columns) {
      const TArray<std::string> lines = draw(state, {columns, rows}, false);
      REQUIRE(lines.Num() == rows);
      for (const std::string& line : lines) {
        REQUIRE(cli::display_width(line) == columns);
        REQUIRE(cli::printable(line) == line);
      }
    }
  }
}

TEST_CASE("a small terminal keeps kinds, bars and HP, and says what it leaves out") {
  const std::string text = text_of(fight(), {40, 6});
  for (const char* part : {"Goblin", "■", "40", "first 1 of 2"}) CHECK(contains(text, part));
  for (const char* part : {"Dragon", "FLAGS", "Wolf"}) CHECK_FALSE(contains(text, part));
}

TEST_CASE("old figures are not shown as live") {
  ViewState state = fight();
  state.age = std::chrono::seconds(5);
  CHECK(contains(text_of(state), "no answer"));
  CHECK(contains(text_of(state), "Last heard 5 s ago"));
  CHECK_FALSE(contains(text_of(state), "42,500"));
  state.loss = "refused\x1b";
  CHECK(contains(text_of(state), "reconnecting"));
  CHECK(contains(text_of(state), "refused\\x1b"));
}
