#include "server/script/rewrite.hpp"

#include <algorithm>

namespace lasthit::lua {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view reserved_prefix = "LASTHIT_";

bool is_in_name(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

/// The length of `[==[ ... ]==]` at the start of the text, or 0 if it opens no long bracket.
std::size_t long_bracket(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == nowhere || text[second] != '[') return 0;
  const std::string closing = ']' + std::string(second - 1, '=') + ']';
  const std::size_t end = text.find(closing, second + 1);
  return end != nowhere ? end + closing.size() : text.size();
}

/// The length of the name, string or comment at the start of the text, or else of its operator.
std::size_t token_length(std::string_view text) {
  if (is_in_name(text[0]))
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin());
  if (text.starts_with("--")) {
    const std::size_t bracket = long_bracket(text.substr(2));
    return bracket > 0 ? 2 + bracket : text.find_first_of("\r\n");
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2U : 1U;
    return at + 1;
  }
  if (text.starts_with("..")) return text.starts_with("...") ? 3 : 2;
  return std::max<std::size_t>(long_bracket(text), 1);
}

bool has_escaped_nul(std::string_view token) {
  if (token[0] != '"' && token[0] != '\'') return false;
  for (std::size_t at = token.find('\\'); at != nowhere; at = token.find('\\', at + 2)) {
    const std::string_view escape = token.substr(at + 1);
    const std::size_t zeros = escape.find_first_not_of('0');
    if (zeros >= 3 || (zeros > 0 && (escape[zeros] < '1' || escape[zeros] > '9'))) return true;
    if (escape.starts_with("x00")) return true;
    if (escape.starts_with("u{") &&
        escape.find_first_not_of('0', 2) == escape.find_first_not_of("0123456789abcdefABCDEF", 2))
      return true;
  }
  return false;
}

}  // namespace

Rewritten rewrite(std::string_view source) {
  Rewritten result{"local LASTHIT_LENGTH, LASTHIT_SPREAD = LASTHIT_LENGTH, LASTHIT_SPREAD; "};
  if (source.starts_with("\uFEFF")) source.remove_prefix(3);
  if (source.starts_with("#!")) source.remove_prefix(std::min(source.find('\n'), source.size()));
  bool is_in_parameters = false;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    result.has_reserved_name |= token.starts_with(reserved_prefix);
    result.has_nul |= has_escaped_nul(token);
    if (token == "function" || token == ")") is_in_parameters = token == "function";
    // `^` binds as tightly as `#` does, and to the right, so `#` can become `x ^` wherever it
    // stands.
    result.chunk += token == "#"                          ? " LASTHIT_LENGTH^"
                    : token == "..." && !is_in_parameters ? " LASTHIT_SPREAD(...)"
                                                          : token;
  }
  return result;
}

}  // namespace lasthit::lua
