#include "client/cli/roster/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <lasthit/containers/string.hpp>

#include "client/cli/roster/delimited.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 rows_tried = 200;

bool is_marked(const InputRow& row) {
  const std::string_view first = row.cells.IsEmpty() ? std::string_view() : row.cells[0].text;
  return first.starts_with('#') || first.starts_with("//") || first.starts_with(';');
}

/// Such as `seconds`, `(ms)` or `Respawn [s]`.
bool names_time(const FString& text) {
  static const TArray<FString> symbols{"s",    "sec", "secs", "ms",  "msec", "m",   "min",
                                       "mins", "h",   "hr",   "hrs", "day",  "days"};
  for (const char* unit : {"second", "sekund", "segundo", "milli", "minut", "hour", "сек", "秒"}) {
    if (text.Contains(unit)) return true;
  }
  std::string word;
  for (const char byte : std::string(text) + ' ') {
    if (std::isalpha(static_cast<uint8>(byte)) != 0) {
      word += byte;
    } else if (symbols.Contains(std::exchange(word, {}))) {
      return true;
    }
  }
  return false;
}

class RowReader {
 public:
  RowReader(const Sheet& sheet, const ReadOptions& options, Problems& problems)
      : sheet_(sheet), options_(options), problems_(problems) {}

  int64 read(const RowVisitor& visit) {
    if (!options_.first_row) {
      refuse_rows_above();
      find_more_headings();
    }
    const bool is_exported = is_export(sheet_.names);  // Its kinds may hold any text.
    std::string_view text = sheet_.text;
    int32 line = sheet_.line;
    int64 ignored = 0;
    bool is_under_header = true;
    for (InputRow row; take_row(text, sheet_.delimiter, line, row);) {
      if (!is_exported) refuse_swallowed_rows(row, sheet_.delimiter, hp_);
      const bool is_header = row.line == sheet_.header.line || repeats_header(row);
      is_under_header = is_header || (is_under_header && !row.has_number_at(hp_));
      if (is_under_header) check_units(row);
      if (is_header) continue;
      if (row.line < options_.first_row || is_comment(row) ||
          (is_under_header && names_types(row, hp_))) {
        ++ignored;
      } else if (fits_header(row)) {
        row.cells.SetNum(sheet_.names.Num());
        visit(sheet_.names, row);
      }
    }
    return ignored;
  }

 private:
  /// A title has no rows of numbers under a row of names, and no row that is shaped as a monster.
  void refuse_rows_above() {
    const TArray<InputRow> rows = first_rows(sheet_.above, sheet_.delimiter, rows_tried);
    int32 numbers_needed = 0;  // To make a table of the last row of names. 0 if there is none.
    for (const InputRow& row : rows) {
      if (row.filled() < 2 || is_marked(row)) {
        numbers_needed = 0;
      } else if (!row.has_number()) {
        if (row.line + 1 == sheet_.line) check_units(row);
        numbers_needed = fields_named(row, options_.columns) > 0 ? 1 : 2;
      } else if (--numbers_needed == 0 || is_shaped_as_monster(row)) {
        throw BadFile(row.line,
                      fmt::format("this looks like a monster, above the table on line {}; move it "
                                  "into the table, or if it is a title, give --first-row the line "
                                  "of the first monster",
                                  sheet_.line));
      }
    }
  }

  bool is_shaped_as_monster(const InputRow& row) const {
    return row.has_number_at(hp_) &&
           (row.filled() > 2 || (sheet_.header.filled() == 2 && row.line + 1 == sheet_.line));
  }

  /// Advises on rows under the header that name the columns again, as in another language.
  void find_more_headings() {
    const TArray<InputRow> rows =
        first_rows(sheet_.text, sheet_.delimiter, rows_tried, sheet_.line);
    const int32 first = rows.IndexOfByPredicate([&](const InputRow& row) {
      return row.line > sheet_.header.line && row.has_number_at(hp_);
    });
    if (first < 2) return;
    const auto is_of_types = [&](const InputRow& row) { return names_types(row, hp_); };
    // A monster whose numbers are yet to come has blanks, or the same word for each.
    const auto is_heading = [&](const InputRow& row) {
      return is_of_types(row) ||
             (!row.has_number() && row.filled() >= rows[first].filled() && hp_ < row.cells.Num() &&
              std::ranges::count(row.cells, row.cells[hp_].text, &InputCell::text) == 1);
    };
    const auto between = std::span(rows).subspan(1, static_cast<std::size_t>(first) - 1);
    const auto types = std::ranges::count_if(between, is_of_types);
    const auto numbers = std::ranges::count_if(rows[first].cells, is_number, &InputCell::text);
    if (types < first - 1 && (types > 0 || numbers > 1) &&
        std::ranges::all_of(between, is_heading)) {
      problems_.advise(fmt::format("--first-row {}", rows[first].line));
    }
  }

  /// Files that were joined repeat their header.
  bool repeats_header(const InputRow& row) const {
    return std::ranges::equal(row.cells, sheet_.header.cells, same_name, &InputCell::text,
                              &InputCell::text);
  }

  void check_units(const InputRow& row) {
    const auto unit_of = [&](Field field) {
      return FString(row.cells.IsValidIndex(columns_[field]) ? row.cells[columns_[field]].text
                                                             : "");
    };
    if (const FString unit = unit_of(Field::Respawn); names_time(unit)) {
      problems_.add(row.line, excerpt(unit) + " is not the unit of respawn: " + ticks_cure);
    }
    for (const Field field : {Field::MaxHp, Field::Hp, Field::Floor}) {
      if (const FString unit = unit_of(field); unit.Contains("%") || unit.Contains("percent")) {
        problems_.add(row.line, fmt::format("{} is not the unit of {}: write it in hit points",
                                            excerpt(unit), name_of(field)));
      }
    }
  }

  /// Reports a row that may be either, and takes it for a comment.
  bool is_comment(const InputRow& row) {
    if (!is_marked(row)) return false;
    const bool is_header_marked = is_marked(sheet_.header);
    if (!row.has_number_at(hp_) && row.filled() == 1) return true;
    if (options_.skip_comments) return *options_.skip_comments;
    if (!row.has_number_at(hp_)) return is_header_marked || !columns_.uses(0);
    const std::string& first = row.cells[0].text;
    const bool is_numbered = first.find_first_of("0123456789") == 1;  // As in `#1 Fan`.
    if (is_numbered && columns_[Field::Kind] == 0) return false;
    if (is_numbered || !is_header_marked) {
      problems_.add(row.line, excerpt(first) +
                                  " may start a comment or a monster; say which with --comments "
                                  "skip or --comments read");
    }
    return true;
  }

  /// Reports text beyond the last name, in a row that is longer than the header.
  bool fits_header(const InputRow& row) {
    if (row.cells.Num() <= sheet_.names.Num()) return true;
    int32 named = sheet_.names.Num();
    while (named > 0 && sheet_.header.line > 0 && sheet_.names[named - 1].empty()) --named;
    const auto stray = std::find_if_not(row.cells.begin() + named, row.cells.end(),
                                        std::mem_fn(&InputCell::is_blank));
    if (stray == row.cells.end()) return true;
    problems_.add(stray->line,
                  fmt::format("{} lies beyond the last column; a cell that holds '{}' needs quotes",
                              excerpt(stray->text), sheet_.delimiter));
    return false;
  }

  const Sheet& sheet_;
  const ReadOptions& options_;
  Problems& problems_;
  ColumnMap columns_{sheet_.names, options_.columns, sheet_.line};
  int32 hp_ = columns_[Field::MaxHp];
};

}  // namespace

int64 read_rows(const Sheet& sheet, const ReadOptions& options, const RowVisitor& visit,
                Problems& problems) {
  return RowReader(sheet, options, problems).read(visit);
}

}  // namespace lasthit::cli::roster
