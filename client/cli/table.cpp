#include "client/cli/table.hpp"

#include <fmt/format.h>

#include "client/cli/text.hpp"

namespace lasthit::cli {

Table::Table(TArray<TableColumn> columns) : columns_(std::move(columns)) {
  widths_.SetNum(columns_.Num());
  TArray<Span> titles;
  for (const TableColumn& column : columns_) titles.Add({column.title, Style::Bold});
  if (titles.ContainsByPredicate([](const Span& title) { return !title.text.empty(); })) {
    add(std::move(titles));
  }
}

void Table::add(TArray<Span> row) {
  for (int32 index = 0; index < columns_.Num(); ++index) {
    row[index].text = printable(row[index].text);
    widths_[index] = std::max(widths_[index], display_width(row[index].text));
  }
  rows_.Add(std::move(row));
}

std::string Table::render(bool colour) const {
  std::string lines;
  for (const TArray<Span>& row : rows_) {
    std::string line;
    for (int32 index = 0; index < columns_.Num(); ++index) {
      const auto gap = static_cast<std::size_t>(widths_[index] - display_width(row[index].text));
      const std::size_t before = columns_[index].align == Align::Right ? gap : 0;
      line.append(before, ' ').append(painted(row[index], colour)).append(gap - before + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    lines.append(line).push_back('\n');
  }
  return lines;
}

std::string painted(const Span& cell, bool colour) {
  if (!colour || cell.style == Style::Plain || cell.text.empty()) return cell.text;
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(cell.style), cell.text);
}

int32 filled_places(int64 hp, int64 max_hp, int32 places) {
  if (hp <= 0) return 0;
  if (hp >= max_hp) return places;
  return std::max(static_cast<int32>(hp * places / max_hp), 1);
}

Style health_style(int64 hp, int64 max_hp) {
  if (hp * 4 < max_hp) return Style::Red;
  return hp * 2 < max_hp ? Style::Yellow : Style::Green;
}

Span hp_bar(int64 hp, int64 max_hp) {
  constexpr int32 places = 10;
  const int32 filled = filled_places(hp, max_hp, places);
  return {repeated("█", filled) + repeated("░", places - filled), health_style(hp, max_hp)};
}

}  // namespace lasthit::cli
