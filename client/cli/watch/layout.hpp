// Fits styled text and columns into a given width.
#pragma once

#include "client/cli/table.hpp"

namespace lasthit::cli::watch {

/// Pieces of printable text, side by side.
using Line = TArray<Span>;

int32 width_of(const Line& line);

/// `left`, then `filler` as often as fits, then `right`. If room is short, `left` is cut.
Line spread(const Line& left, const Span& filler, const Line& right, int32 width);

/// Exactly `width` columns of text.
std::string render(const Line& line, int32 width, bool colour);

/// A column's width comes from the room, and not from its text, so that it stands still while rows
/// come and go.
struct ScreenColumn {
  std::string title;
  Align align = Align::Left;
  int32 width = 0;    ///< At least. One that is aligned right widens rather than cut a number.
  int32 stretch = 0;  ///< Its share of the spare room.
  int32 drop = 0;     ///< If room is short, the highest goes first. 0 stays.
};

class Grid {
 public:
  /// `rows` have one cell a column, which may hold any bytes.
  Grid(TArray<ScreenColumn> columns, TArray<Line> rows, int32 width);

  /// 0 for one that was dropped.
  int32 column_width(int32 column) const { return columns_[column].width; }
  Line titles() const;
  Line row(int32 index) const;
  /// The same, with `content` in place of one cell.
  Line row(int32 index, int32 column, const Line& content) const;

 private:
  int32 used_width() const;
  void drop_columns(int32 width);
  void stretch_columns(int32 width);
  void append(Line& line, int32 column, const Line& content) const;

  TArray<ScreenColumn> columns_;
  TArray<Line> rows_;
};

}  // namespace lasthit::cli::watch
