// One cell as the value of a field, by the field's type and its rule. Each throws BadCell.
#pragma once

#include "client/cli/roster/records.hpp"
#include "proto/schema/member.hpp"

namespace lasthit::cli::roster {

struct CellReader {
  template <typename T>
    requires std::is_arithmetic_v<T>
  void read(const Cell& cell, const Rule& rule, T& out) {
    out = static_cast<T>(number(cell, rule, std::integral<T>));
  }
  template <typename T>
  void read(const Cell& cell, const Rule& rule, std::optional<T>& out) {
    if (!Is<T, Position> || !is_none(cell)) read(cell, rule, out.emplace());
  }
  /// True or false, yes or no, 1 or 0.
  static void read(const Cell& cell, const Rule& rule, bool& out);
  static void read(const Cell& cell, const Rule& rule, FString& out);
  /// `1,2`, `1,5; 2,5`, `[1, 2, 3]`, `(X=1,Y=2,Z=3)`, `X=1 Y=2` or `{"X":1,"Y":2}`.
  void read(const Cell& cell, const Rule& rule, Position& out);
  /// `Elite | Flying`, `elite,flying`, `("Elite","Flying")` or `None`.
  void read(const Cell& cell, const Rule& rule, FlagNames& out) const;
  /// `fire=50 | ice=-20`, `fire: 50%, all: 10%`, `{"fire":50}` or `None`.
  static void read(const Cell& cell, const Rule& rule, Resistances& out);
  /// `{"gold":5,"name":"Bob"}`, `gold=5 | name=Bob` or `None`.
  static void read(const Cell& cell, const Rule& rule, Data& out);
  /// A roster has no orders, so no column gives one.
  static void read(const Cell& /*cell*/, const Rule& /*rule*/, Boxed<Go>& /*out*/) {}

  Number number(const Cell& cell, const Rule& rule, bool is_whole);
  static bool is_none(const Cell& cell);

  Notation& notation;
  const std::optional<FlagNames>& known_flags;
  /// Where commas part the values, nobody means a coordinate of 1.125 as a thousand and more.
  bool commas_part_values = true;
};

/// A DataTable writes an FText as NSLOCTEXT("space", "key", "Goblin"). This leaves the last text.
std::string without_text_macro(const std::string& text);

}  // namespace lasthit::cli::roster
