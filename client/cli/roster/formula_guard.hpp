// A spreadsheet runs `=1+1` and turns `007` into 7. An apostrophe in front keeps both as text.
//
// One that expects another delimiter also splits `Newt;=1+1`, quoted or not. There, and before a
// full-width sign, the guard is `'\`, since in an export of release 0.2 a lone apostrophe in those
// places is part of the text.
#pragma once

#include "client/cli/roster/text.hpp"

namespace lasthit::cli::roster {

inline constexpr std::string_view part_guard = R"('\)";

inline bool needs_apostrophe(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  const bool formula =
      trim_start(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r\n") == 0;
  const bool number_or_date =
      text.find_first_of("0123456789") == 0 &&
      text.find_first_not_of("0123456789.,/:%+-eE") == std::string_view::npos;
  return formula || number_or_date;
}

/// Takes text off the front, up to and with the first character at which a spreadsheet may split.
inline std::string_view take_part(std::string_view& text) {
  const std::string_view part =
      text.substr(0, std::min(text.find_first_of(",;\t\r\n"), text.size()) + 1);
  text.remove_prefix(part.size());
  return part;
}

inline bool is_formula(std::string_view part) {
  constexpr auto signs =
      std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
  while (part.starts_with(part_guard)) part.remove_prefix(part_guard.size());
  if (part == "\t" || part == "\r") return true;
  while ((part = trim_start(part)).starts_with('"')) part.remove_prefix(1);
  return std::ranges::any_of(signs, [&](auto sign) { return part.starts_with(sign); });
}

/// Text such as `'=x` gets one more guard, so that unguard can always undo this.
inline std::string guard(std::string_view text) {
  const std::string whole = (needs_apostrophe(text) ? "'" : "") + std::string(text);
  std::string guarded;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view part = take_part(rest);
    guarded.append(is_formula(part) ? part_guard : "").append(part);
  }
  return guarded;
}

/// Leaves an apostrophe that guard would not have put there, as in `'Tis`.
inline std::string unguard(std::string_view text) {
  std::string whole;
  while (!text.empty()) {
    const std::string_view part = take_part(text);
    whole += part.substr(part.starts_with(part_guard) && is_formula(part) ? part_guard.size() : 0);
  }
  return whole.starts_with('\'') && needs_apostrophe(whole) ? whole.substr(1) : whole;
}

}  // namespace lasthit::cli::roster
