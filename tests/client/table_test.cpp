#include "client/cli/table.hpp"

#include <doctest/doctest.h>

#include "client/cli/hp_bar.hpp"

using namespace lasthit::cli;

TEST_CASE("columns align by the width on screen") {
  Table table({{"KIND"}, {"HP", Align::Right}, {"FLAGS"}});
  table.add({{"竜王様"}, {"5"}, {"Boss"}});
  table.add({{"É\n"}, {"1200"}, {""}});
  CHECK(table.render(false) ==
        "KIND      HP  FLAGS\n"
        "竜王様     5  Boss\n"
        "É\\x0a   1200\n");
}

TEST_CASE("colour is added only on request, and takes no room") {
  Table table({{""}, {""}});
  table.add({{"a", Style::Red}, {"b"}});
  table.add({{"cc"}, {"d"}});
  CHECK(table.render(false) == "a   b\ncc  d\n");
  CHECK(table.render(true) == "\x1b[31ma\x1b[0m   b\ncc  d\n");
}

TEST_CASE("a bar is empty only for the dead, and full only for the unhurt") {
  CHECK(hp_bar({0, 1000}).text == "░░░░░░░░░░");
  CHECK(hp_bar({1, 1000}).text == "█░░░░░░░░░");
  CHECK(hp_bar({500, 1000}).text == "█████░░░░░");
  CHECK(hp_bar({999, 1000}).text == "█████████░");
  CHECK(hp_bar({1000, 1000}).text == "██████████");
}

TEST_CASE("a bar shows even the least floor and shield, and a shield at full HP") {
  CHECK(hp_bar({500, 1000, 1, 1}).text == "▓████▒░░░░");
  CHECK(hp_bar({1000, 1000, 0, 1}).text == "█████████▒");
  CHECK(hp_bar({1000, 1000, 2000, 1000}).text == "▓▓▓▓▓▒▒▒▒▒");
}
