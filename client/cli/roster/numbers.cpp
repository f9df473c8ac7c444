#include "client/cli/roster/numbers.hpp"

namespace lasthit::cli::roster {

std::optional<Number> number_in(std::string_view text, DecimalMark mark) {
  std::string plain;  // As C writes it.
  const auto take = [&](std::string_view prefix, const char* as = "") {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    plain += as;
    return true;
  };
  const auto take_sign = [&] { return take("+") || take("-", "-") || take("\u2212", "-"); };
  const auto take_digits = [&] {
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
    take(digits, digits.c_str());
    return digits.size();
  };
  const auto take_separator = [&] {
    const bool is_space = trim_start(text).size() < text.size();
    text = trim_start(text);
    return is_space || take(mark == DecimalMark::Point ? "," : ".") || take("'") || take("\u2019");
  };

  text = trim(text);
  take("'");  // Typed to keep a cell as text.
  take_sign();
  const bool starts_with_zero = text.starts_with('0');
  std::size_t digits = take_digits();
  while (digits >= 1 && digits <= 3 && !starts_with_zero && take_separator()) {
    if (take_digits() != 3) return std::nullopt;
  }
  if (take(mark == DecimalMark::Point ? "." : ",", ".")) digits += take_digits();
  if ((take("e", "e") || take("E", "e")) && (take_sign(), take_digits() == 0)) return std::nullopt;
  if (digits == 0 || !text.empty()) return std::nullopt;
  return std::strtold(plain.c_str(), nullptr);
}

bool is_number(std::string_view text) {
  return number_in(text, DecimalMark::Point) || number_in(text, DecimalMark::Comma);
}

bool is_ambiguous(std::string_view text) {
  const auto by_point = number_in(text, DecimalMark::Point);
  const auto by_comma = number_in(text, DecimalMark::Comma);
  return by_point && by_comma && by_point != by_comma;
}

Number Notation::read(std::string_view text, std::optional<DecimalMark> presumed) {
  const auto by_point = number_in(text, DecimalMark::Point);
  const auto by_comma = number_in(text, DecimalMark::Comma);
  if (!by_point && !by_comma) {
    const bool has_unit = is_number(text.substr(0, text.find_last_of("0123456789") + 1));
    throw BadCell{has_unit ? "is not a number; remove what follows its digits" : "is not a number",
                  !has_unit};
  }
  saw_point |= !by_comma;
  saw_comma |= !by_point;
  if (!by_point || !by_comma || by_point == by_comma) return by_point ? *by_point : *by_comma;
  return ask_mark(presumed) == DecimalMark::Point ? *by_point : *by_comma;
}

DecimalMark Notation::ask_mark(std::optional<DecimalMark> presumed) {
  was_asked = true;
  if (mark || presumed) return mark ? *mark : *presumed;
  throw BadCell{
      "is ambiguous: its mark may or may not start the decimals; name the file's decimal mark "
      "with --decimal point or --decimal comma"};
}

}  // namespace lasthit::cli::roster
