// Splits delimited text into rows, with libcsv.
#include <csv.h>

#include "client/cli/roster/records.hpp"

namespace lasthit::cli::roster {
namespace {

/// Stands for a quote that is plain text. UTF-8 never has this byte.
constexpr char plain_quote = '\xFF';

/// Takes one row off `text`. If a quote is out of place, it returns false and stops there.
bool parse_row(std::string_view& text, char delimiter, Record& row) {
  const auto add_cell = [](void* bytes, std::size_t size, void* cells) {
    std::string cell(static_cast<const char*>(bytes), size);
    std::ranges::replace(cell, plain_quote, '"');
    static_cast<TArray<Cell>*>(cells)->Add({std::move(cell)});
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<uint8>(delimiter));
  row.cells.Reset();
  do {
    const char* const start = text.data();
    const std::string_view line = take_line(text);
    const std::size_t read = csv_parse(&parser, start, line.size(), add_cell, nullptr, &row.cells);
    if (read < line.size()) {
      text = {start + read, text.end()};
      return false;
    }
    if (csv_fini(&parser, add_cell, nullptr, &row.cells) == 0) return true;
    // The line ends within quotes, so its ending belongs to the cell.
    csv_parse(&parser, line.end(), static_cast<std::size_t>(text.data() - line.end()), add_cell,
              nullptr, &row.cells);
  } while (!text.empty());
  return false;
}

/// People type quotes within a cell, as in `"Big" Bob` or `5" Gun`. Those are part of its text.
void parse_loose_row(std::string_view typed, char delimiter, Record& row) {
  std::string line(typed);
  for (std::string_view rest = line; !parse_row(rest, delimiter, row); rest = line) {
    const std::span<char> cell(
        line.data() + (line.rfind(delimiter, line.size() - rest.size()) + 1),
        line.data() + (line.size() - rest.size()) + std::min(rest.find(delimiter), rest.size()));
    if (rest.empty() || std::ranges::count(cell, '"') == 0)
      throw BadFile(row.line,
                    "the quote that opens a cell of " + excerpt(typed) + " is not closed");
    std::ranges::replace(cell, '"', plain_quote);
  }
}

}  // namespace

bool take_row(std::string_view& text, char delimiter, int32& line, Record& row) {
  while (!text.empty()) {
    row.line = line;
    if (const std::string_view start = text; !parse_row(text, delimiter, row)) {
      parse_loose_row(take_line(text = start), delimiter, row);
    }
    for (Cell& cell : row.cells) cell.line = std::exchange(line, line + count_line_ends(cell.text));
    ++line;
    if (!std::ranges::all_of(row.cells, &Cell::is_blank)) return true;
  }
  return false;
}

TArray<Record> first_rows(std::string_view text, char delimiter, int32 most, int32 line) {
  constexpr std::size_t most_bytes = 1 << 18;
  text = text.substr(0, most_bytes);
  TArray<Record> rows;
  try {
    for (Record row; rows.Num() < most && take_row(text, delimiter, line, row);) rows.Add(row);
  } catch (const BadFile&) {
    return rows;
  }
  return rows;
}

}  // namespace lasthit::cli::roster
