// Aligned columns for a terminal.
#pragma once

#include <lasthit/containers/array.hpp>
#include <string>

namespace lasthit::cli {

enum class Align : uint8 { Left, Right };
/// The values are those of the terminal's escape codes.
enum class Style : uint8 { Plain = 0, Bold = 1, Red = 31, Green = 32, Yellow = 33 };

struct Column {
  std::string title;
  Align align = Align::Left;
};

struct Cell {
  std::string text;
  Style style = Style::Plain;
};

class Table {
 public:
  /// The titles make the first row, unless all are empty.
  explicit Table(TArray<Column> columns);

  /// One cell a column. Their text may hold any bytes: it is made printable.
  void add(TArray<Cell> row);

  /// One line a row, with no space at its end.
  std::string render(bool colour) const;

 private:
  TArray<Column> columns_;
  TArray<int32> widths_;
  TArray<TArray<Cell>> rows_;
};

/// A bar of ten places. It is empty only at 0 HP, and full only at full HP.
Cell hp_bar(int64 hp, int64 max_hp);

}  // namespace lasthit::cli
