// Styled text and aligned columns for a terminal.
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

struct Span {
  std::string text;
  Style style = Style::Plain;
};

/// Pieces of text, side by side.
using Line = TArray<Span>;

int32 width_of(const Line& line);
/// `left`, then `filler` as often as fits, then `right`. If room is short, `left` is cut.
Line spread(const Line& left, const Span& filler, const Line& right, int32 width);
/// The text, with its styles' escape codes if `colour` is set.
std::string painted(const Line& line, bool colour);

struct TableColumn {
  std::string title;
  Align align = Align::Left;
  int32 width = 0;     ///< At least.
  int32 stretch = 0;   ///< Its share of the spare room.
  int32 drop = 0;      ///< If room is short, the highest goes first. 0 stays.
  bool hides = false;  ///< While all of its cells are empty.
};

inline TableColumn if_used(std::string title, Align align = Align::Left) {
  return {.title = std::move(title), .align = align, .hides = true};
}

/// A column widens to hold its text. One that stretches and is aligned left is cut instead, so that
/// it stands still while rows come and go.
class Table {
 public:
  explicit Table(TArray<TableColumn> columns);

  /// One span a column. Their text may hold any bytes: it is made printable.
  void add(Line row);
  /// Drops and stretches columns to fill `width`. Call it after the last add().
  void fit(int32 width);

  int32 row_count() const { return rows_.Num(); }
  /// 0 for one that was dropped.
  int32 column_width(int32 column) const { return columns_[column].width; }
  Line titles(Style style) const;
  /// With `content` in place of one column's text, if a column is named.
  Line row(int32 index, int32 column = INDEX_NONE, const Line& content = {}) const;

  /// The titles, unless all are empty, and one line a row. No line ends in a space.
  std::string render(bool colour) const;

 private:
  int32 used_width() const;
  void append(Line& line, int32 column, const Line& content) const;

  TArray<TableColumn> columns_;
  TArray<Line> rows_;
};

}  // namespace lasthit::cli
