#include "client/cli/roster/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <lasthit/containers/string.hpp>

#include "client/cli/roster/delimited.hpp"
#include "client/cli/roster/numbers.hpp"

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

/// Up to a quote that is left open.
TArray<InputRow> first_rows(std::string_view text, char delimiter, int32 most) {
  text = text.substr(0, bytes_tried);
  TArray<InputRow> rows;
  int32 line = 1;
  try {
    for (InputRow row; rows.Num() < most && take_row(text, delimiter, line, row);) rows.Add(row);
  } catch (const BadFile&) {
    return rows;
  }
  return rows;
}

bool holds_number(const InputRow& row) {
  return row.cells.ContainsByPredicate([](const InputCell& cell) { return is_number(cell.text); });
}

std::ptrdiff_t fields_named(const InputRow& row, const Choices& choices) {
  return std::ranges::count_if(row.cells, [&](const InputCell& cell) {
    return field_claimed(cell.text, choices).has_value();
  });
}

/// Such as `int,string,float` or `,,(points)`. `place` is the column of HP.
bool names_types(const InputRow& row, int32 place) {
  static const TArray<FString> words{"i",      "u",       "f",     "int",    "uint",   "integer",
                                     "long",   "short",   "float", "double", "real",   "decimal",
                                     "number", "numeric", "num",   "hp",     "health", "hitpoints",
                                     "point",  "points",  "pts"};
  if (place >= row.cells.Num() || holds_number(row)) return false;
  std::string word = row.cells[place].text;
  std::erase_if(word, [](uint8 byte) { return std::isalpha(byte) == 0; });
  const auto is_symbol = [](const InputCell& cell) { return cell.text.size() <= 2; };
  return words.Contains(word) ||
         (row.cells[place].text == "-" && std::ranges::all_of(row.cells, is_symbol));
}

/// Whether this column has a number before another header takes over.
bool has_number(std::span<const InputRow> rows, int32 place, const Choices& choices) {
  const auto names_hp = [&](const InputCell& cell) {
    return gives_hp(field_claimed(cell.text, choices));
  };
  for (const InputRow& row : rows) {
    if (place < row.cells.Num() && is_number(row.cells[place].text)) return true;
    const bool is_of_units = names_types(row, place) && fields_named(row, choices) == 1;
    if (!is_of_units && row.cells.ContainsByPredicate(names_hp)) return false;
  }
  return false;
}

/// Fills in the sheet's names.
Likeness try_header(Sheet& sheet, const Choices& choices) {
  const TArray<InputRow> rows = first_rows(sheet.text, sheet.delimiter, rows_tried);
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

/// A title has no rows of numbers under a row of names.
void refuse_table_above(const Sheet& sheet, const Choices& choices) {
  const auto width = [](const InputRow& row) {
    return row.cells.Num() - std::ranges::count_if(row.cells, &InputCell::is_blank);
  };
  const TArray<InputRow> rows = first_rows(sheet.above, sheet.delimiter, lines_tried);
  for (int32 head = 0; head < rows.Num(); ++head) {
    if (width(rows[head]) < 2 || holds_number(rows[head]) ||
        rows[head].cells[0].text.starts_with('#'))
      continue;
    int32 last = head;
    while (last + 1 < rows.Num() && width(rows[last + 1]) >= 2 && holds_number(rows[last + 1]))
      ++last;
    if (last - head < (fields_named(rows[head], choices) > 0 ? 1 : 2)) continue;
    throw BadFile(
        fmt::format("lines {} to {} look like another table, above the header on line {}; join the "
                    "two, or remove one",
                    rows[head].line, rows[last].line, sheet.header_line));
  }
}

/// The first cell with text beyond the last name, in a row that is longer than the header.
const InputCell* stray_cell(const InputRow& row, const Names& names) {
  if (row.cells.Num() <= names.Num()) return nullptr;
  int32 named = names.Num();
  while (named > 0 && names[named - 1].empty()) --named;
  const auto stray = std::find_if_not(row.cells.begin() + named, row.cells.end(),
                                      std::mem_fn(&InputCell::is_blank));
  return stray == row.cells.end() ? nullptr : &*stray;
}

}  // namespace

Sheet find_sheet(std::string_view text, const Choices& choices) {
  const std::string_view delimiters = delimiters_of(text);
  const char* const start = text.data();
  Sheet best;
  Likeness best_likeness;
  for (int32 line = 1; line <= lines_tried && !text.empty(); ++line, take_line(text)) {
    for (const char delimiter : delimiters) {
      Sheet sheet{
          .text = text, .above = {start, text.data()}, .header_line = line, .delimiter = delimiter};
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

int64 read_rows(const Sheet& sheet, const Choices& choices, const RowVisitor& visit,
                Problems& problems) {
  refuse_table_above(sheet, choices);
  const ColumnMap columns(sheet.names, choices, sheet.header_line);
  std::string_view text = sheet.text;
  int32 line = sheet.header_line;
  int64 ignored = 0;
  bool is_under_header = false;
  for (InputRow row; take_row(text, sheet.delimiter, line, row);) {
    if (repeats_header(row, sheet.names)) {
      is_under_header = true;
      continue;
    }
    const bool is_comment =
        row.cells[0].text.starts_with('#') && (row.cells.Num() == 1 || !columns.uses(0));
    if (is_comment || (is_under_header && names_types(row, columns[Field::MaxHp]))) {
      ++ignored;
      continue;
    }
    is_under_header = false;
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
  return ignored;
}

}  // namespace lasthit::cli::roster
