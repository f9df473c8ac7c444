#include "client/cli/roster/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <lasthit/proto/limits.hpp>

#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// True for a minus.
bool take_sign(std::string_view& text) {
  return !take(text, "+") && (take(text, "-") || take(text, "\u2212"));
}

bool take_group_separator(std::string_view& text, DecimalMark mark) {
  const std::size_t space = space_bytes(text);
  text.remove_prefix(space);
  return space > 0 || take(text, mark == DecimalMark::Point ? "," : ".") || take(text, "'") ||
         take(text, "\u2019");
}

std::optional<Number> parse(std::string_view text, DecimalMark mark) {
  Number number{.negative = take_sign(text), .digits = std::string(take_digits(text))};
  const std::size_t leading = number.digits.size();
  bool grouped = false;
  while (leading >= 1 && leading <= 3 && number.digits[0] != '0' &&
         take_group_separator(text, mark)) {
    const std::string_view group = take_digits(text);
    if (group.size() != 3) return std::nullopt;
    number.digits += group;
    grouped = true;
  }
  if (take(text, mark == DecimalMark::Point ? "." : ",")) {
    const std::string_view fraction = take_digits(text);
    number.digits += fraction;
    number.exponent = -std::ssize(fraction);
  }
  if (!grouped && (take(text, "e") || take(text, "E"))) {
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    int32 power = 0;
    if (std::from_chars(digits.begin(), digits.end(), power).ec != std::errc{}) return std::nullopt;
    number.exponent += negative ? -power : power;
  }
  if (number.digits.empty() || !text.empty()) return std::nullopt;
  return number;
}

struct Readings {
  explicit Readings(std::string_view text) {
    text = trim(text);
    take(text, "'");  // Typed to keep a cell as text.
    by_point = parse(text, DecimalMark::Point);
    by_comma = parse(text, DecimalMark::Comma);
  }

  bool differ() const { return by_point && by_comma && by_point->exponent != by_comma->exponent; }

  std::optional<Number> by_point;
  std::optional<Number> by_comma;
};

}  // namespace

Number Notation::read(std::string_view text, std::optional<DecimalMark> presumed) {
  const Readings readings(text);
  if (readings.differ()) {
    const std::optional<DecimalMark> mark = ask_mark() ? mark_ : presumed;
    if (mark) return mark == DecimalMark::Point ? *readings.by_point : *readings.by_comma;
    throw BadCell(
        "is ambiguous: its separator may mark thousands or decimals; name the file's decimal mark "
        "with --decimal point or --decimal comma");
  }
  if (!readings.by_point && !readings.by_comma) {
    const bool has_unit = is_number(text.substr(0, text.find_last_of("0123456789") + 1));
    if (has_unit) throw BadCell("is not a number; remove what follows its digits");
    throw ForeignCell("is not a number");
  }
  saw_point_ |= !readings.by_comma;
  saw_comma_ |= !readings.by_point;
  return readings.by_point ? *readings.by_point : *readings.by_comma;
}

std::optional<DecimalMark> Notation::ask_mark() {
  asked_ = true;
  return mark_;
}

std::optional<DecimalMark> Notation::inferred_mark() const {
  if (mark_ || !asked_ || saw_point_ == saw_comma_) return std::nullopt;
  return saw_point_ ? DecimalMark::Point : DecimalMark::Comma;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_number(std::string_view text) {
  const Readings readings(text);
  return readings.by_point || readings.by_comma;
}

bool is_ambiguous(std::string_view text) { return Readings(text).differ(); }

int64 to_whole(const Number& number, int64 least, int64 most) {
  std::string_view digits = number.digits;
  int64 exponent = number.exponent;
  for (; digits.ends_with('0'); ++exponent) digits.remove_suffix(1);
  if (digits.empty()) exponent = 0;
  if (exponent < 0) throw BadCell("is not a whole number");

  int64 whole = 0;
  bool fits =
      std::from_chars(digits.begin(), digits.end(), whole).ec != std::errc::result_out_of_range;
  for (; exponent > 0 && whole <= most && fits; --exponent) whole *= 10;
  fits = fits && exponent == 0;
  if (number.negative) whole = -whole;
  if (fits && whole >= least && whole <= most) return whole;
  throw BadCell(fmt::format("is out of range: it must be {} to {}", least, most));
}

float to_coordinate(const Number& number) {
  const std::string plain = number.digits + 'e' + std::to_string(number.exponent);
  const double size = std::strtod(plain.c_str(), nullptr);
  if (size > limits::coordinate) throw BadCell("is out of range: it must be -1e9 to 1e9");
  return static_cast<float>(number.negative ? -size : size);
}

}  // namespace lasthit::cli::roster
