#include "client/cli/table.hpp"

#include <fmt/format.h>

#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

constexpr int32 gap = 2;

}  // namespace

int32 width_of(const Line& line) {
  int32 width = 0;
  for (const Span& span : line) width += display_width(span.text);
  return width;
}

Line spread(const Line& left, const Span& filler, const Line& right, int32 width) {
  int32 room = width - width_of(right);
  Line line;
  for (const Span& span : left) {
    line.Add({clipped(span.text, room), span.style});
    room -= display_width(span.text);
  }
  line.Add({repeated(filler.text, width - width_of(line) - width_of(right)), filler.style});
  line += right;
  return line;
}

std::string painted(const Line& line, bool colour) {
  std::string whole;
  for (const auto& [text, style] : line) {
    const bool plain = !colour || style == Style::Plain || text.empty();
    whole += plain ? text : fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
  }
  return whole;
}

Table::Table(TArray<TableColumn> columns) : columns_(std::move(columns)) {
  for (TableColumn& column : columns_) {
    if (column.stretch != 0 || column.hides) continue;
    column.width = std::max(column.width, display_width(column.title));
  }
}

void Table::add(Line row) {
  for (int32 index = 0; index < columns_.Num(); ++index) {
    row[index].text = printable(row[index].text);
    TableColumn& column = columns_[index];
    if (row[index].text.empty() || (column.stretch != 0 && column.align == Align::Left)) continue;
    column.width = std::max({column.width, display_width(row[index].text),
                             column.hides ? display_width(column.title) : 0});
  }
  rows_.Add(std::move(row));
}

void Table::fit(int32 width) {
  while (used_width() > width) {
    TableColumn& least_needed = *std::ranges::max_element(columns_, {}, &TableColumn::drop);
    if (least_needed.drop == 0) return;
    least_needed = {};
  }
  const int32 spare = width - used_width();
  int32 shares = 0;
  for (const TableColumn& column : columns_) shares += column.stretch;
  if (shares == 0) return;
  // Rounding the edges, not the widths, lines up tables whose shares add up alike.
  int32 given = 0;
  for (TableColumn& column : columns_) {
    column.width += spare * (given + column.stretch) / shares - spare * given / shares;
    given += column.stretch;
  }
}

Line Table::titles(Style style) const {
  Line line;
  for (int32 index = 0; index < columns_.Num(); ++index) {
    append(line, index, {{columns_[index].title, style}});
  }
  return line;
}

Line Table::row(int32 index, int32 column, const Line& content) const {
  Line line;
  for (int32 place = 0; place < columns_.Num(); ++place) {
    append(line, place, place == column ? content : Line{rows_[index][place]});
  }
  return line;
}

std::string Table::render(bool colour) const {
  const auto ended = [&](const Line& line) {
    const std::string text = painted(line, colour);
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string lines = ended(titles(Style::Bold));
  if (lines == "\n") lines.clear();
  for (int32 index = 0; index < rows_.Num(); ++index) lines += ended(row(index));
  return lines;
}

int32 Table::used_width() const {
  int32 used = -gap;
  for (const TableColumn& column : columns_) used += column.width > 0 ? column.width + gap : 0;
  return used;
}

void Table::append(Line& line, int32 column, const Line& content) const {
  const int32 width = columns_[column].width;
  if (width == 0) return;
  if (!line.IsEmpty()) line.Add({repeated(" ", gap)});
  line += columns_[column].align == Align::Left ? spread(content, {" "}, {}, width)
                                                : spread({}, {" "}, content, width);
}

}  // namespace lasthit::cli
