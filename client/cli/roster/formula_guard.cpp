#include "client/cli/roster/formula_guard.hpp"

#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

bool needs_guard(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  const bool formula =
      trim_start(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r\n") == 0;
  const bool number_or_date =
      text.find_first_of("0123456789") == 0 &&
      text.find_first_not_of("0123456789.,/:%+-eE") == std::string_view::npos;
  return formula || number_or_date;
}

}  // namespace

std::string guard(std::string_view text) {
  return (needs_guard(text) ? "'" : "") + std::string(text);
}

std::string_view unguard(std::string_view text) {
  return text.starts_with('\'') && needs_guard(text) ? text.substr(1) : text;
}

}  // namespace lasthit::cli::roster
