#include "client/cli/roster/roster.hpp"

#include <fmt/format.h>

#include "client/cli/roster/decoding.hpp"
#include "client/cli/roster/json_records.hpp"
#include "client/cli/roster/roster_builder.hpp"
#include "client/cli/roster/sheet.hpp"

namespace lasthit::cli::roster {
namespace {

/// Text copied from Markdown, without the fence round it. Its lines keep their numbers.
std::string_view unfenced(std::string_view text) {
  constexpr std::string_view fence = "```";
  const std::size_t start = text.find_first_of("\r\n");
  if (!text.starts_with(fence) || !trim(text).ends_with(fence) || start > text.rfind(fence)) {
    return text;
  }
  return text.substr(start, text.rfind(fence) - start);
}

/// Nothing for JSON. A title such as `[Draft]` starts like JSON, but does not go on like it.
std::optional<Sheet> sheet_in(std::string_view text, const ReadOptions& options) {
  std::string_view start = trim_start(text);
  if (start.empty()) throw BadFile("the file is empty");
  for (; start.starts_with("//"); start = trim_start(start)) take_line(start);
  const bool bracket = start.find_first_of("[{") == 0;
  if (bracket && trim_start(start.substr(1)).find_first_of("{}[]\"") == 0) return std::nullopt;
  Sheet sheet = find_sheet(text, options);
  if (!sheet.has_hp && (bracket || start.starts_with("/*"))) return std::nullopt;
  return sheet;
}

std::string format_text(const Sheet& sheet) {
  std::string format = sheet.delimiter == '\t' ? "TSV" : "CSV";
  if (sheet.delimiter != '\t' && sheet.delimiter != ',') {
    format += fmt::format(" with '{}'", sheet.delimiter);
  }
  if (sheet.header.line == 0) format += fmt::format(", no header, from line {}", sheet.line);
  if (sheet.header.line > 1) format += fmt::format(", header on line {}", sheet.line);
  return format;
}

/// Returns the choices with which to read it again, if there are any.
Choices read_text(std::string_view text, const ReadOptions& options, Notation& notation,
                  Roster& roster) {
  std::optional<Sheet> sheet = sheet_in(text, options);
  roster.format = sheet ? format_text(*sheet) : "JSON";
  // Where commas part the values, nobody means a coordinate of 1.125 as a thousand and more.
  const bool commas = !sheet || sheet->delimiter == ',';
  RosterBuilder builder(roster, options, notation,
                        commas ? std::optional(DecimalMark::Point) : std::nullopt);
  const RowVisitor add = std::bind_front(&RosterBuilder::add, &builder);
  if (sheet) {
    number_columns(*sheet, options, roster.problems);
    builder.start_table(sheet->names, sheet->line);
    roster.ignored_rows = read_rows(*sheet, options, add, roster.problems);
  } else {
    read_objects(text, options.columns, add);
  }
  return builder.finish();
}

}  // namespace

Roster read_roster(std::string_view bytes, ReadOptions options) {
  Roster roster;
  try {
    const std::string encoding = marked_encoding(bytes).value_or(options.encoding);
    const std::string text = decode(bytes, encoding);
    Notation notation(options.decimal);
    const Choices foreign = read_text(unfenced(text), options, notation, roster);
    if (const auto mark = notation.inferred_mark(); mark || !foreign.IsEmpty()) {
      roster = {};
      notation = Notation(mark ? mark : options.decimal);
      options.columns += foreign;
      read_text(unfenced(text), options, notation, roster);
    }
    roster.encoding = encoding;
  } catch (const BadFile& error) {
    roster.problems.add(error.what());
  }
  return roster;
}

}  // namespace lasthit::cli::roster
