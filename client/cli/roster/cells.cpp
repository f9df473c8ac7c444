#include "client/cli/roster/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <lasthit/proto/limits.hpp>

#include "client/cli/roster/formula_guard.hpp"
#include "client/cli/roster/problems.hpp"
#include "proto/schema/checks.hpp"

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
bool is_none(FStringView text) { return text.empty() || text == "None"; }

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

/// For a number that a program wrote, which says nothing about the rest of the file.
Number read_with_point(std::string_view text) { return Notation(DecimalMark::Point).read(text); }

Number read_number(const InputCell& cell, Notation& notation,
                   std::optional<DecimalMark> presumed = {}) {
  if (cell.form == CellSyntax::JsonText) return read_with_point(cell.text);
  return notation.read(cell.text, presumed);
}

/// A coordinate such as `X=1.5`, or a resistance such as `fire=50`. The label may be empty.
struct Component {
  explicit Component(std::string_view text) {
    const std::size_t sign = text.find_first_of("=:");
    if (sign != absent) label = unquote(text.substr(0, sign));
    value = unquote(sign == absent ? text : text.substr(sign + 1));
  }

  std::string_view label;
  std::string_view value;
};

bool is_position(const Parts& parts) {
  const auto is_coordinate = [](std::string_view part) { return is_number(Component(part).value); };
  return (parts.Num() == 2 || parts.Num() == 3) && std::ranges::all_of(parts, is_coordinate);
}

/// Commas that end a part are dropped, and the others are left to its number.
Parts split_at_spaces(std::string_view text) {
  Parts parts = split(text, " \t");
  for (std::string_view& part : parts) {
    if (part.ends_with(',')) part.remove_suffix(1);
  }
  parts.RemoveAll([](std::string_view part) { return part.empty(); });
  return parts;
}

struct Coordinates {
  Parts parts;
  bool comma_separated = false;
};

Coordinates split_position(std::string_view text, Notation& notation) {
  if (Parts parts = split(text, ";|"); is_position(parts)) return {std::move(parts)};
  Coordinates by_commas{split(text, ","), true};
  Coordinates by_spaces{split_at_spaces(text)};
  if (!is_position(by_commas.parts)) {
    if (is_position(by_spaces.parts)) return by_spaces;
    throw ForeignCell("is not a position, such as 10,20 or (X=10,Y=20,Z=5)");
  }
  if (!is_position(by_spaces.parts) || by_spaces.parts == by_commas.parts) return by_commas;
  // Such as `1,5, 2`.
  if (const auto mark = notation.ask_mark()) {
    return mark == DecimalMark::Point ? by_commas : by_spaces;
  }
  throw BadCell(
      "is ambiguous: a comma may part coordinates or mark decimals; name the file's decimal mark "
      "with --decimal point or --decimal comma");
}

std::size_t axis_named(std::string_view label) {
  const std::size_t found = label.size() == 1 ? std::string_view("xXyYzZ").find(label) : absent;
  if (found == absent) throw BadCell("has " + excerpt(label) + " where X, Y or Z belongs");
  return found / 2;
}

}  // namespace

InputCell without_text_macro(InputCell cell) {
  const std::string text = cell.text;
  const std::string macro = text.substr(0, text.find("(\""));
  if (!Names{"NSLOCTEXT", "LOCTEXT", "INVTEXT", "LOCTABLE"}.Contains(macro) ||
      !text.ends_with("\")"))
    return cell;
  bool is_quoted = false;
  for (std::size_t at = macro.size(); at + 1 < text.size(); ++at) {
    if (text[at] == '"') {
      is_quoted = !is_quoted;
      if (is_quoted) cell.text.clear();  // Only the last argument counts.
    } else if (is_quoted && text[at] == '\\') {
      const std::size_t code = std::string_view("nrt").find(text[++at]);
      cell.text += code == absent ? text[at] : "\n\r\t"[code];
    } else if (is_quoted) {
      cell.text += text[at];
    }
  }
  return cell;
}

InputCell without_padding(InputCell cell) {
  const bool was_quoted = FString(cell.text).TrimStartAndEnd().size() < cell.text.size();
  if (cell.form != CellSyntax::Delimited || !was_quoted) cell.text = std::string(trim(cell.text));
  return cell;
}

FString read_kind(const InputCell& cell) {
  if (cell.form == CellSyntax::JsonText && !is_number(cell.text)) throw BadCell("is not a name");
  const std::string kind = cell.form == CellSyntax::JsonString ? cell.text : unguard(cell.text);
  if (std::ssize(kind) > limits::name_bytes) {
    throw BadCell(
        fmt::format("has {} bytes, and a kind may have {}", kind.size(), limits::name_bytes));
  }
  return kind;
}

FlagNames read_flags(const InputCell& cell, const std::optional<FlagNames>& known) {
  FlagNames flags;
  for (const std::string_view item : split(unbracket(cell.text), ",")) {
    for (const std::string_view part : split(unquote(item), "|,;\n")) {
      const FString name = unquote(part);
      if (is_none(name) || flags.AddUnique(name) < limits::flags) continue;
      throw ForeignCell("names too many flags");
    }
  }
  const auto is_unknown = [&](const FString& name) { return known && !known->Contains(name); };
  if (const FString* const unknown = flags.FindByPredicate(is_unknown)) {
    const std::string cause =
        fmt::format("names the unknown flag {}; the server has {}, and its --flags declares more",
                    excerpt(*unknown), *FString::Join(*known, ", "));
    if (std::ranges::all_of(flags, is_unknown)) throw ForeignCell(cause);
    throw BadCell(cause);
  }
  return flags;
}

int64 read_whole(const InputCell& cell, Notation& notation, int64 least, int64 most) {
  return to_whole(read_number(cell, notation), least, most);
}

int32 read_ticks(const InputCell& cell, Notation& notation) {
  if (has_digit(cell.text) && !is_number(cell.text)) {
    throw BadCell(fmt::format("is not a number; {}", ticks_cure));
  }
  return static_cast<int32>(read_whole(cell, notation, 0, limits::period_ticks));
}

Id read_id(const InputCell& cell, Notation& notation) {
  constexpr int64 least_that_excel_rounds = 100'000'000'000;
  if (!is_number(cell.text)) throw ForeignCell("is not a number");
  const Number number = read_number(cell, notation);
  const int64 id = to_whole(number, 0, limits::id);
  if (cell.form != CellSyntax::JsonText && number.exponent > 0 && id >= least_that_excel_rounds) {
    throw BadCell("looks rounded by a spreadsheet; write the id with all its digits");
  }
  return static_cast<Id>(id);
}

float read_coordinate(const InputCell& cell, Notation& notation,
                      std::optional<DecimalMark> presumed) {
  const bool has_point = cell.text.find('.') != absent;
  return to_coordinate(read_number(cell, notation, has_point ? presumed : std::nullopt));
}

Position read_position(const InputCell& cell, Notation& notation) {
  const auto [parts, comma_separated] = split_position(unbracket(cell.text), notation);
  std::array<std::optional<float>, 3> axes;
  std::size_t next_axis = 0;
  for (const std::string_view part : parts) {
    const auto [label, value] = Component(part);
    std::optional<float>& axis = axes[label.empty() ? next_axis : axis_named(label)];
    if (axis) throw BadCell("gives an axis twice");
    const bool by_program = (comma_separated || !label.empty()) && value.find(',') == absent;
    axis = to_coordinate(by_program ? read_with_point(value) : notation.read(value));
    ++next_axis;
  }
  return {axes[0].value_or(0), axes[1].value_or(0), axes[2].value_or(0)};
}

Resistances read_resist(const InputCell& cell) {
  Resistances resist;
  for (const std::string_view part : split(unbracket(cell.text), "|,;\n")) {
    if (is_none(part)) continue;
    auto [type, percent] = Component(part);
    if (type.empty()) throw ForeignCell("is not a list of resistances, such as fire=50 | all=10");
    if (percent.ends_with('%')) percent = trim(percent.substr(0, percent.size() - 1));
    resist.Add(
        {type, static_cast<int16>(to_whole(read_with_point(percent), limits::least_resistance,
                                           limits::full_resistance))});
  }
  try {
    within("resist", [&] { check(resist); });
  } catch (const BadMember& fault) {
    throw BadCell(fmt::format("is not allowed: {}", fault.error().what()));
  }
  return resist;
}

Home read_home(const InputCell& cell, Notation& notation) {
  return is_none(unbracket(cell.text)) ? Home() : read_position(cell, notation);
}

bool read_truth(const InputCell& cell) {
  const FString word = trim(cell.text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  throw ForeignCell("is neither true nor false");
}

}  // namespace lasthit::cli::roster
