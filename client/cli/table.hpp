// Aligned columns for a terminal.
#pragma once

#include <lasthit/containers/array.hpp>
#include <string>

namespace lasthit::cli {

enum class Align : uint8 { Left, Right };
/// The values are those of the terminal's escape codes.
enum class Style : uint8 {
  Plain = 0,
  Bold = 1,
  Dim = 2,
  Inverse = 7,
  Red = 31,
  Green = 32,
  Yellow = 33,
  Cyan = 36
};

struct TableColumn {
  std::string title;
  Align align = Align::Left;
};

struct Span {
  std::string text;
  Style style = Style::Plain;
};

class Table {
 public:
  /// The titles make the first row, unless all are empty.
  explicit Table(TArray<TableColumn> columns);

  /// One cell a column. Their text may hold any bytes: it is made printable.
  void add(TArray<Span> row);

  /// One line a row, with no space at its end.
  std::string render(bool colour) const;

 private:
  TArray<TableColumn> columns_;
  TArray<int32> widths_;
  TArray<TArray<Span>> rows_;
};

/// The cell's text, within its style's escape codes if `colour` is set.
std::string painted(const Span& cell, bool colour);

/// How many of a bar's places are filled: none only at 0 HP, and all only at full HP.
int32 filled_places(int64 hp, int64 max_hp, int32 places);
Style health_style(int64 hp, int64 max_hp);
/// A bar of ten places.
Span hp_bar(int64 hp, int64 max_hp);

}  // namespace lasthit::cli
