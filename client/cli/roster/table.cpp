// The rows of a table: which are monsters, and which only look like them.
#include "client/cli/roster/records.hpp"

namespace lasthit::cli::roster {
namespace {

bool is_marked(const Record& row) {
  const std::string first = row.at(0);
  return first.find_first_of("#;") == 0 || first.starts_with("//") || first.starts_with("```");
}

/// Whether the text has one of the words, in any letter case. One that ends in * may go on.
bool has_word(const std::string& text, std::initializer_list<const char*> words) {
  FString spaced = " " + text + " ";
  for (const char* sign : {"(", ")", "[", "]", ",", ".", "_", ":", "/"})
    spaced = spaced.Replace(sign, " ");
  return std::ranges::any_of(words, [&](const char* word) {
    return spaced.Contains(FString(fmt::format(" {} ", word)).Replace("* ", ""));
  });
}

class TableReader {
 public:
  TableReader(const Header& header, const ReadOptions& options, Problems& problems)
      : header_(header), options_(options), problems_(problems) {}

  int64 read(const RecordVisitor& visit) {
    if (!options_.first_row) check_rows_above();
    const bool is_exported = is_export(header_.names);  // Its kinds may hold any text.
    std::string_view text = header_.text;
    int32 line = header_.line;
    int64 ignored = 0;
    bool is_under_header = true;
    for (Record row; take_row(text, header_.delimiter, line, row);) {
      if (!is_exported) refuse_swallowed_rows(row);
      // Files that were joined repeat their header.
      const bool is_header =
          std::ranges::equal(row.cells, header_.row.cells, same_name, &Cell::text, &Cell::text);
      is_under_header = is_header || (is_under_header && !has_hp(row));
      if (is_under_header) check_units(row);
      if (is_header) continue;
      if (row.line < options_.first_row || is_comment(row) ||
          (is_under_header && names_types(row))) {
        ++ignored;
      } else if (fits_header(row)) {
        advise_on_headings(row);
        row.cells.SetNum(header_.names.Num());
        visit(header_.names, row);
      }
    }
    return ignored;
  }

 private:
  int32 place_of(const char* field) const {
    return places_.contains(field) ? places_.at(field) : INDEX_NONE;
  }
  bool has_hp(const Record& row) const { return is_number(row.at(hp_)); }

  /// Such as `int,string,float` or `,(points),m`.
  bool names_types(const Record& row) const {
    return row.numbers() == 0 &&
           (has_word(row.at(hp_), {"int*", "uint*", "long", "float*", "double", "number", "numeric",
                                   "points", "pts", "hp", "%", "percent"}) ||
            row.at(hp_).starts_with("---") || (row.at(hp_) == "-" && row.at(0).size() < 2));
  }

  /// A title has no rows of numbers under a row of names, and no row that is shaped as a monster.
  void check_rows_above() {
    int32 numbers_needed = 0;  // To make a table of the last row of names. 0 if there is none.
    for (const Record& row : first_rows(header_.above, header_.delimiter, 200)) {
      const bool is_adjacent = row.line + 1 == header_.line;
      if (row.filled() < 2 || is_marked(row)) {
        numbers_needed = 0;
      } else if (row.numbers() == 0) {
        if (is_adjacent) check_units(row);
        numbers_needed = field_claimed(row.at(0), options_.columns).empty() ? 2 : 1;
      } else if (--numbers_needed == 0 ||
                 (has_hp(row) &&
                  (row.filled() > 2 || (is_adjacent && header_.row.filled() == 2)))) {
        throw BadFile(
            row.line,
            fmt::format(
                "this looks like a monster, above the table on line {}; move it into the table, "
                "or if it is a title, give --first-row the line of the first monster",
                header_.line));
      }
    }
  }

  /// Rows under the header may name the columns again, as in another language. A monster whose
  /// numbers are yet to come differs from those by its blanks, or by the same word for each number.
  void advise_on_headings(const Record& row) {
    if (headings_end_ == INDEX_NONE) return;
    if (row.numbers() == 0 && row.filled() >= header_.row.filled() &&
        std::ranges::count(row.cells, row.at(hp_), &Cell::text) == 1) {
      headings_end_ = row.line + 1;
      return;
    }
    if (headings_end_ > 0 && has_hp(row) && (row.numbers() > 1 || row.line > headings_end_))
      problems_.cures.Add(fmt::format("--first-row {}", row.line));
    headings_end_ = INDEX_NONE;
  }

  void check_units(const Record& row) {
    const std::string time = row.at(place_of("respawn"));
    if (has_word(time, {"s", "sec*", "ms", "msec", "m", "min*", "h", "hr*", "hour*", "day*",
                        "milli*", "sekund*", "segundo*", "сек*", "秒*"}))
      problems_.add(row.line, excerpt(time) + " is not the unit of respawn: " + ticks_cure);
    for (const char* field : {"max_hp", "hp", "floor"}) {
      if (const FString unit = row.at(place_of(field));
          unit.Contains("%") || unit.Contains("percent"))
        problems_.add(row.line,
                      excerpt(unit) + " is not the unit of " + field + ": write it in hit points");
    }
  }

  /// Reports a row that may be either, and takes it for a comment.
  bool is_comment(const Record& row) {
    if (!is_marked(row)) return false;
    if (!has_hp(row) && (row.filled() == 1 || is_marked(header_.row))) return true;
    if (options_.skip_comments) return *options_.skip_comments;
    problems_.add(
        row.line,
        excerpt(row.at(0)) +
            " may start a comment or a monster; say which with --comments skip or --comments read");
    return true;
  }

  /// Reports text beyond the last name, in a row that is longer than the header.
  bool fits_header(const Record& row) {
    if (row.cells.Num() <= header_.names.Num()) return true;
    int32 named = header_.names.Num();
    while (named > 0 && header_.row.line > 0 && header_.names[named - 1].empty()) --named;
    const auto stray =
        std::find_if_not(row.cells.begin() + named, row.cells.end(), std::mem_fn(&Cell::is_blank));
    if (stray == row.cells.end()) return true;
    problems_.add(stray->line,
                  fmt::format("{} lies beyond the last column; a cell that holds '{}' needs quotes",
                              excerpt(stray->text), header_.delimiter));
    return false;
  }

  /// Two stray quotes, such as ditto marks, make one cell of all that lies between them.
  void refuse_swallowed_rows(const Record& row) const {
    for (int32 place = 0; place < row.cells.Num(); ++place) {
      const Cell& cell = row.cells[place];
      if (count_line_ends(cell.text) == 0) continue;
      // The cell's first line goes on from its own column, and the others start at the first.
      for (const Record& inner : first_rows(cell.text, header_.delimiter, 200)) {
        const int32 start = inner.line == 1 ? place : 0;
        if (start + inner.cells.Num() <= place || !is_number(inner.at(hp_ - start))) continue;
        throw BadFile(cell.line, "a quote opens a cell that swallows what look like rows, " +
                                     excerpt(cell.text) +
                                     "; remove a stray quote, or else the cell's line breaks");
      }
    }
  }

  const Header& header_;
  const ReadOptions& options_;
  Problems& problems_;
  ColumnPlaces places_ = place_columns(header_.names, options_.columns, header_.line);
  int32 hp_ = place_of("max_hp");
  int32 headings_end_ = 0;  ///< The line after those seen so far. None once a monster has come.
};

}  // namespace

int64 read_table(const Header& header, const ReadOptions& options, const RecordVisitor& visit,
                 Problems& problems) {
  return TableReader(header, options, problems).read(visit);
}

}  // namespace lasthit::cli::roster
