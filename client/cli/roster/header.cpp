// Where a table's header is. A title may hold anything, so each of the first lines is tried with
// each delimiter.
#include "client/cli/roster/records.hpp"
#include "proto/codec/flag_text.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 lines_tried = 200;

bool names_hp(const Cell& cell, const Choices& choices) {
  return !is_number(cell.text) && is_hp(field_claimed(cell.text, choices));
}

/// Fills in the header, and returns how much it is like one. Earlier members weigh more.
auto try_header(Header& header, const Choices& choices) {
  const TArray<Record> rows = first_rows(header.text, header.delimiter, 20, header.line);
  if (!rows.IsEmpty() && rows[0].line == header.line) header.row = rows[0];
  bool heads_hp = false;
  int32 fields = 0;
  for (Cell cell : header.row.cells) {
    // A header that is kept as a comment has a mark before its first name, as in `//ID`.
    const std::string bare =
        cell.text.substr(std::min(cell.text.find_first_not_of("#/;!*$@ "), cell.text.size()));
    if (header.names.IsEmpty() && field_claimed(cell.text, choices).empty() &&
        !field_claimed(bare, choices).empty())
      cell.text = bare;
    const int32 place = header.names.Emplace(trim(cell.text));
    fields += int{!is_number(cell.text) && !field_claimed(cell.text, choices).empty()};
    if (!names_hp(cell, choices)) continue;
    // A number must come under it before another header takes over.
    const auto settles = std::find_if(rows.begin() + 1, rows.end(), [&](const Record& row) {
      const auto elsewhere = [&](const Cell& it) {
        return names_hp(it, choices) && it.text != row.at(place);
      };
      return is_number(row.at(place)) || row.cells.ContainsByPredicate(elsewhere);
    });
    heads_hp |= settles != rows.end() && is_number(settles->at(place));
    header.has_hp = heads_hp || header.row.numbers() == 0;  // Not so `Health,5`.
  }
  const bool is_words = !header.has_hp && header.row.filled() > 1 && header.row.numbers() == 0;
  return std::tuple(
      heads_hp, header.has_hp, is_words && header.names.ContainsByPredicate(sounds_like_hp),
      is_words && rows.Num() > 1 && rows[1].numbers() > 0, fields, header.names.Num());
}

Header likeliest_header(std::string_view text, const Choices& choices) {
  std::string delimiters = ",;\t|";
  if (const std::size_t at = text.substr(0, 5).find("sep="); at != std::string_view::npos) {
    const std::string_view named = text.substr(at + 4, 1);  // Excel's way to name another.
    if (named.find_first_of(" !#$%&*+/:@^_~") == 0) delimiters = named;
  }
  Header best;
  auto best_likeness = try_header(best, choices);
  std::string_view rest = text;
  for (int32 line = 1; line <= lines_tried && !rest.empty(); ++line, take_line(rest)) {
    for (const char delimiter : delimiters) {
      Header header{rest, {text.data(), rest.data()}, line, delimiter};
      const auto likeness = try_header(header, choices);
      if (likeness > best_likeness && header.names != best.names)
        std::tie(best, best_likeness) = std::tie(header, likeness);
    }
    // To go on might take these rows for a title, and drop them.
    if (std::get<0>(best_likeness) && best.names.Num() > 1) break;
  }
  return best;
}

}  // namespace

Header find_header(std::string_view text, const ReadOptions& options, Problems& problems) {
  Header header = likeliest_header(text, options.columns);
  const bool names_fields = header.names.ContainsByPredicate(
      [](const std::string& name) { return !field_claimed(name, {}).empty(); });
  std::optional<int32> first_row = options.first_row;
  for (const auto& [field, name] : options.columns) {
    int32 number = 0;
    if (parse_decimal(name, number) != std::errc{} || number < 1 || number > header.names.Num())
      continue;
    if (!options.first_row && header.names.Contains(name)) {
      problems.cures.Add(fmt::format("--first-row {}", header.line + (names_fields ? 1 : 0)));
      throw BadFile(header.line, name +
                                     " may be a column's number or its name; say where the "
                                     "monsters start with --first-row");
    }
    for (const Record& row : first_rows(text, header.delimiter, lines_tried)) {
      if (!first_row && !header.has_hp && is_hp(field) && is_number(row.at(number - 1)))
        first_row = row.line;
    }
  }
  if (first_row && *first_row <= header.line) {
    header = {.text = text, .delimiter = header.delimiter, .names = header.names};
    header.names.Init("", header.names.Num());
    for (; header.line < *first_row; ++header.line) take_line(header.text);
    header.above = {text.data(), header.text.data()};
  }
  for (int32 place = 0; place < header.names.Num(); ++place) {
    const std::string number = std::to_string(place + 1);
    if (!field_claimed(number, options.columns).empty() && !header.names.Contains(number))
      header.names[place] = number;
  }
  return header;
}

}  // namespace lasthit::cli::roster
