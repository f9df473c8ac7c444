#include "client/cli/roster/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "client/cli/roster/delimited.hpp"
#include "client/cli/roster/numbers.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 lines_tried = 200;
constexpr int32 rows_tried = 20;
constexpr std::size_t bytes_tried = 1 << 18;

/// How much a row is like a header. Earlier members weigh more.
struct Likeness {
  bool heads_numbers = false;  ///< A row below has a number under HP.
  bool has_hp = false;
  std::size_t fields = 0;
  int32 cells = 0;

  friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

/// The first rows of the text, up to a quote that is left open.
TArray<InputRow> first_rows(const Sheet& sheet) {
  DelimitedText text(sheet.text.substr(0, bytes_tried), sheet.delimiter);
  TArray<InputRow> rows;
  try {
    for (InputRow row; rows.Num() < rows_tried && text.next(row);) rows.Add(row);
  } catch (const BadFile&) {
    return rows;
  }
  return rows;
}

/// Whether this column has a number before another header takes over.
bool has_number(std::span<const InputRow> rows, int32 place, const Choices& choices) {
  const auto names_hp = [&](const InputCell& cell) {
    return gives_hp(field_claimed(cell.text, choices));
  };
  for (const InputRow& row : rows) {
    if (place < row.cells.Num() && is_number(row.cells[place].text)) return true;
    if (row.cells.ContainsByPredicate(names_hp)) return false;
  }
  return false;
}

/// Fills in the sheet's names.
Likeness try_header(Sheet& sheet, const Choices& choices) {
  const TArray<InputRow> rows = first_rows(sheet);
  if (rows.IsEmpty() || rows[0].line != 1) return {};

  Likeness likeness{.cells = rows[0].cells.Num()};
  std::bitset<field_names.size()> fields;
  for (const InputCell& cell : rows[0].cells) {
    const int32 place = sheet.names.Add(std::string(trim(cell.text)));
    const std::optional<Field> field = field_claimed(cell.text, choices);
    if (field) fields.set(static_cast<uint8>(*field));
    if (!gives_hp(field)) continue;
    sheet.has_hp = likeness.has_hp = true;
    likeness.heads_numbers |= has_number(std::span(rows).subspan(1), place, choices);
  }
  likeness.fields = fields.count();
  return likeness;
}

/// Excel's `sep=;` names the delimiter. Without it, any of the usual ones may be.
std::string_view delimiters_of(std::string_view text) {
  constexpr std::string_view hint = "sep=";
  if (text.starts_with('"')) text.remove_prefix(1);
  const std::string_view line = take_line(text);
  return line.starts_with(hint) && line != hint ? line.substr(hint.size(), 1) : ",;\t|";
}

/// Files that were joined repeat their header.
bool repeats_header(const InputRow& row, const Names& names) {
  return std::ranges::equal(row.cells, names, [](const InputCell& cell, const std::string& name) {
    return !is_number(cell.text) && same_name(cell.text, name);
  });
}

bool is_comment(const InputRow& row) {
  return row.cells.Num() == 1 && row.cells[0].text.starts_with('#');
}

/// The first cell with text beyond the last name, in a row that is longer than the header.
const InputCell* stray_cell(const InputRow& row, const Names& names) {
  if (row.cells.Num() <= names.Num()) return nullptr;
  int32 named = names.Num();
  while (named > 0 && names[named - 1].empty()) --named;
  const auto stray = std::find_if_not(row.cells.begin() + named, row.cells.end(), is_blank);
  return stray == row.cells.end() ? nullptr : &*stray;
}

}  // namespace

Sheet find_sheet(std::string_view text, const Choices& choices) {
  const std::string_view delimiters = delimiters_of(text);
  Sheet best;
  Likeness best_likeness;
  for (int32 line = 1; line <= lines_tried && !text.empty(); ++line, take_line(text)) {
    for (const char delimiter : delimiters) {
      Sheet sheet{.text = text, .header_line = line, .delimiter = delimiter};
      const Likeness likeness = try_header(sheet, choices);
      if (likeness <= best_likeness || sheet.names == best.names) continue;
      best = std::move(sheet);
      best_likeness = likeness;
    }
    // To go on might take these rows for a title, and drop them.
    if (best_likeness.heads_numbers && best_likeness.cells > 1) break;
  }
  return best;
}

void read_rows(const Sheet& sheet, const RowVisitor& visit, Problems& problems) {
  DelimitedText rows(sheet.text, sheet.delimiter, sheet.header_line);
  for (InputRow row; rows.next(row);) {
    if (repeats_header(row, sheet.names) || is_comment(row)) continue;
    if (const InputCell* const stray = stray_cell(row, sheet.names)) {
      problems.add(stray->line,
                   fmt::format("{} lies beyond the header's last column; a cell that holds '{}' "
                               "needs quotes",
                               excerpt(stray->text), sheet.delimiter));
      continue;
    }
    row.cells.SetNum(sheet.names.Num());
    visit(sheet.names, row);
  }
}

}  // namespace lasthit::cli::roster
