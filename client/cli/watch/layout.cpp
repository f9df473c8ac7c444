#include "client/cli/watch/layout.hpp"

#include "client/cli/text.hpp"

namespace lasthit::cli::watch {
namespace {

constexpr int32 gap = 2;

Span spaces(int32 count) { return {repeated(" ", count)}; }

Line cut(const Line& line, int32 width) {
  Line kept;
  for (const Span& cell : line) {
    kept.Add({clipped(cell.text, width), cell.style});
    width -= display_width(cell.text);
  }
  return kept;
}

}  // namespace

int32 width_of(const Line& line) {
  int32 width = 0;
  for (const Span& cell : line) width += display_width(cell.text);
  return width;
}

Line spread(const Line& left, const Span& filler, const Line& right, int32 width) {
  const int32 room = width - width_of(right);
  Line line = cut(left, room);
  line.Add({repeated(filler.text, room - width_of(line)), filler.style});
  line += right;
  return line;
}

std::string render(const Line& line, int32 width, bool colour) {
  std::string text;
  for (const Span& cell : spread(line, {" "}, {}, width)) text += painted(cell, colour);
  return text;
}

Grid::Grid(TArray<ScreenColumn> columns, TArray<Line> rows, int32 width)
    : columns_(std::move(columns)), rows_(std::move(rows)) {
  for (Line& cells : rows_) {
    for (int32 index = 0; index < columns_.Num(); ++index) {
      cells[index].text = printable(cells[index].text);
      if (ScreenColumn& column = columns_[index]; column.align == Align::Right) {
        column.width = std::max(column.width, display_width(cells[index].text));
      }
    }
  }
  drop_columns(width);
  stretch_columns(width);
}

Line Grid::titles() const {
  Line line;
  for (int32 index = 0; index < columns_.Num(); ++index) {
    append(line, index, {{columns_[index].title, Style::Dim}});
  }
  return line;
}

Line Grid::row(int32 index) const { return row(index, 0, {rows_[index][0]}); }

Line Grid::row(int32 index, int32 column, const Line& content) const {
  Line line;
  for (int32 place = 0; place < columns_.Num(); ++place) {
    append(line, place, place == column ? content : Line{rows_[index][place]});
  }
  return line;
}

int32 Grid::used_width() const {
  int32 used = -gap;
  for (const ScreenColumn& column : columns_) used += column.width > 0 ? column.width + gap : 0;
  return used;
}

void Grid::drop_columns(int32 width) {
  while (used_width() > width) {
    ScreenColumn& least_needed = *std::ranges::max_element(columns_, {}, &ScreenColumn::drop);
    if (least_needed.drop == 0) return;
    least_needed = {};
  }
}

void Grid::stretch_columns(int32 width) {
  const int32 spare = std::max(width - used_width(), 0);
  int32 shares = 0;
  for (const ScreenColumn& column : columns_) shares += column.stretch;
  if (shares == 0) return;
  // Rounding the edges, not the widths, lines up grids whose shares add up alike.
  int32 given = 0;
  for (ScreenColumn& column : columns_) {
    column.width += spare * (given + column.stretch) / shares - spare * given / shares;
    given += column.stretch;
  }
}

void Grid::append(Line& line, int32 column, const Line& content) const {
  const int32 width = columns_[column].width;
  if (width == 0) return;
  if (!line.IsEmpty()) line.Add(spaces(gap));
  line += columns_[column].align == Align::Left ? spread(content, {" "}, {}, width)
                                                : spread({}, {" "}, content, width);
}

}  // namespace lasthit::cli::watch
