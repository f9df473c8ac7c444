#include "client/cli/table.hpp"

#include <fmt/core.h>

#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

std::string painted(const Cell& cell, bool colour) {
  if (!colour || cell.style == Style::Plain || cell.text.empty()) return cell.text;
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(cell.style), cell.text);
}

Style health_style(double share) {
  if (share < 0.25) return Style::Red;
  return share < 0.5 ? Style::Yellow : Style::Green;
}

}  // namespace

Table::Table(TArray<Column> columns) : columns_(std::move(columns)) {
  widths_.SetNum(columns_.Num());
  TArray<Cell> titles;
  for (const Column& column : columns_) titles.Add({column.title, Style::Bold});
  if (titles.ContainsByPredicate([](const Cell& title) { return !title.text.empty(); })) {
    add(std::move(titles));
  }
}

void Table::add(TArray<Cell> row) {
  for (int32 index = 0; index < columns_.Num(); ++index) {
    row[index].text = printable(row[index].text);
    widths_[index] = std::max(widths_[index], display_width(row[index].text));
  }
  rows_.Add(std::move(row));
}

std::string Table::render(bool colour) const {
  std::string lines;
  for (const TArray<Cell>& row : rows_) {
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

Cell hp_bar(int64 hp, int64 max_hp) {
  constexpr int places = 10;
  const double share = static_cast<double>(hp) / static_cast<double>(std::max<int64>(max_hp, 1));
  int filled = 0;
  if (hp > 0) {
    filled = hp >= max_hp ? places : std::clamp(static_cast<int>(share * places), 1, places - 1);
  }
  Cell bar{.style = health_style(share)};
  for (int place = 0; place < places; ++place) bar.text += place < filled ? "█" : "░";
  return bar;
}

}  // namespace lasthit::cli
