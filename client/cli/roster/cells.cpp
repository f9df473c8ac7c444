#include "client/cli/roster/cells.hpp"

#include "client/cli/data_text.hpp"
#include "client/cli/roster/formula_guard.hpp"
#include "proto/schema/checks.hpp"
#include "proto/schema/parts.hpp"

namespace lasthit::cli::roster {
namespace {

using Parts = TArray<std::string_view>;

constexpr std::size_t absent = std::string_view::npos;

/// Trims the text, and takes off one of the `pairs` of characters if it stands round it.
std::string_view unwrap(std::string_view text, std::string_view pairs) {
  text = trim(text);
  for (; text.size() >= 2 && !pairs.empty(); pairs.remove_prefix(2)) {
    if (text.front() == pairs[0] && text.back() == pairs[1]) {
      return trim(text.substr(1, text.size() - 2));
    }
  }
  return text;
}

std::string_view unbracket(std::string_view text) { return unwrap(text, "()[]{}"); }
std::string_view unquote(std::string_view text) { return unwrap(text, "\"\"''"); }
bool is_nothing(FStringView text) { return text.empty() || text == "None"; }

/// Splits at the separators that are not within quotes, and trims each part.
Parts split(std::string_view text, std::string_view separators) {
  Parts parts;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    quoted ^= text[at] == '"';
    if (quoted || separators.find(text[at]) == absent) continue;
    parts.Add(trim(text.substr(start, at - start)));
    start = at + 1;
  }
  parts.Add(trim(text.substr(start)));
  return parts;
}

/// The label and the value of `X=1.5` or `fire: 50`. The label may be empty.
std::pair<std::string_view, std::string_view> labelled(std::string_view text) {
  const std::size_t sign = text.find_first_of("=:");
  return {unquote(text.substr(0, sign == absent ? 0 : sign)), unquote(text.substr(sign + 1))};
}

bool is_position(const Parts& parts) {
  const auto is_coordinate = [](std::string_view part) { return is_number(labelled(part).second); };
  return (parts.Num() == 2 || parts.Num() == 3) && std::ranges::all_of(parts, is_coordinate);
}

Number in_range(Number number, const Rule& rule, bool is_whole) {
  if (is_whole && number != std::floor(number)) throw BadCell{"is not a whole number"};
  if (number >= static_cast<Number>(rule.least) && number <= static_cast<Number>(rule.most))
    return number;
  throw BadCell{fmt::format("is out of range: it must be {} to {}", rule.least, rule.most)};
}

/// For a number that a program wrote, which says nothing about the rest of the file.
Number read_with_point(std::string_view text) { return Notation{DecimalMark::Point}.read(text); }

}  // namespace

Number CellReader::number(const Cell& cell, const Rule& rule, bool is_whole) {
  constexpr Number least_that_excel_rounds = 1e11;
  if (cell.syntax == Cell::OtherJson) return in_range(read_with_point(cell.text), rule, is_whole);
  const bool presumes = commas_part_values && !is_whole && cell.text.find('.') != absent;
  const Number number = in_range(
      notation.read(cell.text, presumes ? std::optional(DecimalMark::Point) : std::nullopt), rule,
      is_whole);
  if (number >= least_that_excel_rounds && cell.text.find_first_of("eE") != absent)
    throw BadCell{"looks rounded by a spreadsheet; write it with all its digits"};
  return number;
}

bool CellReader::is_none(const Cell& cell) { return is_nothing(unbracket(cell.text)); }

void CellReader::read(const Cell& cell, const Rule& /*rule*/, bool& out) {
  const FString word = trim(cell.text);
  out = word == "true" || word == "yes" || word == "1";
  if (!out && word != "false" && word != "no" && word != "0")
    throw BadCell{"is neither true nor false", true};
}

void CellReader::read(const Cell& cell, const Rule& rule, FString& out) {
  if (cell.syntax == Cell::OtherJson && !is_number(cell.text)) throw BadCell{"is not a name"};
  const std::string text = cell.syntax == Cell::JsonString ? cell.text : unguard(cell.text);
  if (std::ssize(text) > rule.most)
    throw BadCell{fmt::format("has {} bytes, and may have {}", text.size(), rule.most)};
  if (!text.empty()) out = text;
}

void CellReader::read(const Cell& cell, const Rule& /*rule*/, Position& out) {
  const std::string_view text = unbracket(cell.text);
  const Parts by_commas = split(text, ",");
  Parts by_spaces = split(text, " \t");
  for (std::string_view& part : by_spaces) part.remove_suffix(part.ends_with(',') ? 1 : 0);
  by_spaces.Remove("");
  Parts parts = split(text, ";|");
  if (!is_position(parts)) {
    const bool reads_both_ways =
        is_position(by_commas) && is_position(by_spaces) && by_commas != by_spaces;  // `1,5, 2`
    parts = (reads_both_ways ? notation.ask_mark() == DecimalMark::Point : is_position(by_commas))
                ? by_commas
                : by_spaces;
  }
  if (!is_position(parts))
    throw BadCell{"is not a position, such as 10,20 or (X=10,Y=20,Z=5)", true};

  std::array<std::optional<float>, 3> axes;
  for (std::size_t next = 0; const std::string_view part : parts) {
    const auto [label, value] = labelled(part);
    const std::size_t axis = label.empty() ? next : std::string_view("xXyYzZ").find(label) / 2;
    if (label.size() > 1 || axis > 2 || axes[axis])
      throw BadCell{"must give X, Y and Z at most once each"};
    const bool by_program = (parts == by_commas || !label.empty()) && value.find(',') == absent;
    axes[axis] = static_cast<float>(in_range(
        by_program ? read_with_point(value) : notation.read(value), coordinate_range, false));
    ++next;
  }
  out = {axes[0].value_or(0), axes[1].value_or(0), axes[2].value_or(0)};
}

void CellReader::read(const Cell& cell, const Rule& /*rule*/, FlagNames& out) const {
  for (const std::string_view item : split(unbracket(cell.text), ",")) {
    for (const std::string_view part : split(unquote(item), "|,;\n")) {
      if (!is_nothing(unquote(part)) && out.AddUnique(unquote(part)) == limits::flags)
        throw BadCell{"names too many flags", true};
    }
  }
  const auto is_unknown = [&](const FString& name) {
    return known_flags && !known_flags->Contains(name);
  };
  if (const FString* const unknown = out.FindByPredicate(is_unknown)) {
    throw BadCell{
        fmt::format("names the unknown flag {}; the server has {}, and its --flags declares more",
                    excerpt(*unknown), *FString::Join(*known_flags, ", ")),
        std::ranges::all_of(out, is_unknown)};
  }
}

void CellReader::read(const Cell& cell, const Rule& /*rule*/, Resistances& out) try {
  for (const std::string_view part : split(unbracket(cell.text), "|,;\n")) {
    if (is_nothing(part)) continue;
    const auto [type, percent] = labelled(part);
    if (type.empty()) throw BadCell{"is not a list of resistances, such as fire=50 | all=10", true};
    out.Add({type, static_cast<int16>(in_range(
                       read_with_point(percent.substr(0, percent.find_last_not_of('%') + 1)),
                       resistance_range, true))});
  }
  check(out);
} catch (const BadMember& fault) {
  throw BadCell{"is not allowed: it " + fault.problem()};
}

void CellReader::read(const Cell& cell, const Rule& rule, Data& out) try {
  const std::string text = cell.syntax == Cell::Delimited ? unguard(cell.text) : cell.text;
  if (is_none(cell)) return;
  if (trim(text).starts_with('{')) {
    out = parse_data_object(text);
  } else {
    for (const std::string_view part : split(text, "|;\n")) {
      if (split(part, "=").Num() > 2)
        throw BadCell{"needs a | between its members, as in gold=5 | name=Bob"};
      if (!part.empty()) out.Add(parse_datum(part));
    }
    check(out);
  }
  if (out.Num() > rule.most_items)
    throw BadCell{fmt::format("has more than {} members", rule.most_items)};
} catch (const BadMember& fault) {
  throw BadCell{fmt::format("is not allowed: {} {}", fault.place().empty() ? "it" : fault.place(),
                            fault.problem())};
}

std::string without_text_macro(const std::string& text) {
  const Names macros{"NSLOCTEXT", "LOCTEXT", "INVTEXT", "LOCTABLE"};
  if (!text.ends_with("\")") || !macros.Contains(text.substr(0, text.find("(\"")))) return text;
  std::string last;
  bool is_quoted = false;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '"') {
      if ((is_quoted = !is_quoted)) last.clear();
    } else if (is_quoted && text[at] == '\\') {
      const std::size_t code = std::string_view("nrt").find(text[++at]);
      last += code == absent ? text[at] : "\n\r\t"[code];
    } else if (is_quoted) {
      last += text[at];
    }
  }
  return last;
}

}  // namespace lasthit::cli::roster
