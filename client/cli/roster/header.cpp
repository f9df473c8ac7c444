#include "client/cli/roster/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <lasthit/containers/string.hpp>

#include "client/cli/roster/delimited.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 lines_tried = 200;
constexpr int32 rows_tried = 20;

/// How much a row is like a header. Earlier members weigh more.
struct Likeness {
  bool heads_hp = false;  ///< A row below has a number under HP.
  bool has_hp = false;
  bool heads_numbers = false;  ///< It is the last row of names above a row with numbers.
  std::size_t fields = 0;
  int32 cells = 0;

  friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

/// Whether this column has a number before another header takes over.
bool has_number(std::span<const InputRow> rows, int32 place, const Choices& choices) {
  const auto names_hp = [&](const InputCell& cell) {
    return !is_number(cell.text) && gives_hp(field_claimed(cell.text, choices));
  };
  for (const InputRow& row : rows) {
    if (row.has_number_at(place)) return true;
    const bool is_of_units = names_types(row, place) && fields_named(row, choices) == 1;
    if (!is_of_units && row.cells.ContainsByPredicate(names_hp)) return false;
  }
  return false;
}

bool is_last_heading(const TArray<InputRow>& rows) {
  const auto is_of_types = [](const InputRow& row) { return names_types(row, INDEX_NONE); };
  const auto next = std::find_if_not(rows.begin() + 1, rows.end(), is_of_types);
  return rows[0].filled() > 1 && !rows[0].has_number() && !is_of_types(rows[0]) &&
         next != rows.end() && next->has_number();
}

/// A header that is kept as a comment has a mark before its first name, as in `//ID`.
std::string_view unmarked(std::string_view name, const Choices& choices) {
  const std::string_view bare =
      name.substr(std::min(name.find_first_not_of("#/;!*$@ "), name.size()));
  return !field_claimed(name, choices) && field_claimed(bare, choices) ? bare : name;
}

/// Fills in the sheet's header.
Likeness try_header(Sheet& sheet, const Choices& choices) {
  const TArray<InputRow> rows = first_rows(sheet.text, sheet.delimiter, rows_tried, sheet.line);
  if (rows.IsEmpty() || rows[0].line != sheet.line) return {};
  sheet.header = rows[0];

  Likeness likeness{.cells = sheet.header.cells.Num()};
  std::bitset<field_names.size()> fields;
  for (const InputCell& cell : sheet.header.cells) {
    const std::string_view name =
        sheet.names.IsEmpty() ? unmarked(trim(cell.text), choices) : trim(cell.text);
    const int32 place = sheet.names.Add(std::string(name));
    const std::optional<Field> field =
        is_number(name) ? std::nullopt : field_claimed(name, choices);
    if (field) fields.set(static_cast<uint8>(*field));
    if (!gives_hp(field)) continue;
    likeness.heads_hp |= has_number(std::span(rows).subspan(1), place, choices);
    likeness.has_hp = likeness.heads_hp || !sheet.header.has_number();  // Not so `Health,5`.
  }
  sheet.has_hp = likeness.has_hp;
  likeness.heads_numbers = !likeness.has_hp && is_last_heading(rows);
  likeness.fields = fields.count();
  return likeness;
}

/// Excel's `sep=;` names the delimiter. Without it, any of the usual ones may be.
std::string_view delimiters_of(std::string_view text) {
  constexpr std::string_view hint = "sep=";
  if (text.starts_with('"')) text.remove_prefix(1);
  const std::string_view line = take_line(text);
  const std::size_t at = line.find_first_not_of("\"'", hint.size());
  const bool is_named = line.starts_with(hint) && at < line.size() && line[at] != '\\' &&
                        is_ascii(line.substr(at, 1));
  return is_named ? line.substr(at, 1) : ",;\t|";
}

Sheet likeliest_header(std::string_view text, const Choices& choices) {
  const std::string_view delimiters = delimiters_of(text);
  const char* const start = text.data();
  Sheet best;
  Likeness best_likeness;
  for (int32 line = 1; line <= lines_tried && !text.empty(); ++line, take_line(text)) {
    for (const char delimiter : delimiters) {
      Sheet sheet{
          .text = text, .above = {start, text.data()}, .line = line, .delimiter = delimiter};
      const Likeness likeness = try_header(sheet, choices);
      if (likeness <= best_likeness || sheet.names == best.names) continue;
      best = std::move(sheet);
      best_likeness = likeness;
    }
    // To go on might take these rows for a title, and drop them.
    if (best_likeness.heads_hp && best_likeness.cells > 1) break;
  }
  return best;
}

/// The line of the first monster, if no header names the column of HP.
std::optional<int32> first_monster(std::string_view text, const Sheet& best,
                                   const Choices& choices) {
  const Choice* const hp = choices.FindByPredicate(
      [](const Choice& choice) { return gives_hp(choice.field) && choice.place() != INDEX_NONE; });
  if (best.has_hp || (hp == nullptr && fields_named(best.header, choices) > 0)) return std::nullopt;
  for (const InputRow& row : first_rows(text, best.delimiter, lines_tried)) {
    const bool is_wide = 2 * row.filled() > best.header.filled();
    if (hp != nullptr ? row.has_number_at(hp->place()) : is_wide && row.has_number())
      return row.line;
  }
  return std::nullopt;
}

}  // namespace

Sheet find_sheet(std::string_view text, const ReadOptions& options) {
  Sheet best = likeliest_header(text, options.columns);
  const std::optional<int32> first =
      options.first_row ? options.first_row : first_monster(text, best, options.columns);
  if (!first || *first > best.line) return best;

  Sheet sheet{.text = text, .delimiter = best.delimiter};
  for (; sheet.line < *first; ++sheet.line) take_line(sheet.text);
  sheet.above = {text.data(), sheet.text.data()};
  sheet.names.SetNum(best.names.Num());
  return sheet;
}

void number_columns(Sheet& sheet, const ReadOptions& options, Problems& problems) {
  const TArray<InputRow> top = first_rows(sheet.text, sheet.delimiter, 1, sheet.line);
  for (const Choice& choice : options.columns) {
    if (choice.place() == INDEX_NONE || top.IsEmpty()) continue;
    if (!options.first_row &&
        std::ranges::count(top[0].cells, choice.header, &InputCell::text) > 0) {
      const bool is_header = fields_named(top[0], options.columns) > 0;
      problems.advise(fmt::format("--first-row {}", sheet.line + (is_header ? 1 : 0)));
      throw BadFile(sheet.line, excerpt(choice.header) +
                                    " may be a column's number, or its name on this line; say on "
                                    "which line the monsters start");
    }
    if (sheet.names.IsValidIndex(choice.place()) && !sheet.names.Contains(choice.header)) {
      sheet.names[choice.place()] = choice.header;
    }
  }
}

bool names_types(const InputRow& row, int32 hp) {
  static const TArray<FString> words{"i",      "u",       "f",     "int",    "uint",   "integer",
                                     "long",   "short",   "float", "double", "real",   "decimal",
                                     "number", "numeric", "num",   "hp",     "health", "hitpoints",
                                     "point",  "points",  "pts"};
  const auto names_type = [](const InputCell& cell) {
    std::string word = cell.text;
    std::erase_if(word, [](uint8 byte) { return std::isalpha(byte) == 0; });
    return words.Contains(word);
  };
  const auto is_symbol = [](const InputCell& cell) { return cell.text.size() <= 2; };
  if (hp >= row.cells.Num() || row.has_number()) return false;
  if (hp == INDEX_NONE) return row.cells.ContainsByPredicate(names_type);
  return names_type(row.cells[hp]) ||
         (row.cells[hp].text == "-" && std::ranges::all_of(row.cells, is_symbol));
}

int32 fields_named(const InputRow& row, const Choices& choices) {
  return static_cast<int32>(std::ranges::count_if(row.cells, [&](const InputCell& cell) {
    return !is_number(cell.text) && field_claimed(cell.text, choices);
  }));
}

}  // namespace lasthit::cli::roster
