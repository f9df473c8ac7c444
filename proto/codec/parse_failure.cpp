#include "proto/codec/parse_failure.hpp"

#include <algorithm>
#include <cmath>

namespace lasthit {
namespace {

constexpr std::string_view digits = "0123456789";

/// The index just past the string whose opening quote is at `at`.
std::size_t string_end(std::string_view line, std::size_t at) {
  for (++at; at < line.size() && line[at] != '"'; ++at) {
    if (line[at] == '\\') ++at;
  }
  return std::min(at + 1, line.size());
}

/// Drops up to `most` leading characters that are in `set`, and says whether there was one.
bool skip(std::string_view& text, std::string_view set, std::size_t most = std::string_view::npos) {
  const std::size_t length = std::min({text.find_first_not_of(set), text.size(), most});
  text.remove_prefix(length);
  return length > 0;
}

bool is_unsigned_json_number(std::string_view text) {
  if (!skip(text, "0", 1) && !skip(text, digits)) return false;
  if (skip(text, ".", 1) && !skip(text, digits)) return false;
  if (skip(text, "eE", 1)) {
    skip(text, "+-", 1);
    if (!skip(text, digits)) return false;
  }
  return text.empty();
}

std::string in_range(std::string_view token, bool negative) {
  std::string text(token);
  if (!is_unsigned_json_number(token)) return text;
  if (std::isinf(std::strtod(text.c_str(), nullptr))) return "1e308";
  const std::string_view most = negative ? "9223372036854775808" : "18446744073709551615";
  const bool too_large = std::pair(token.size(), token) > std::pair(most.size(), most);
  return too_large && token.find_first_not_of(digits) == std::string_view::npos ? text + ".0"
                                                                                : text;
}

}  // namespace

LineShape shape_of(std::string_view line) {
  skip(line, " \t\r");
  const bool batch = line.starts_with('[');
  LineShape shape{.batch_members = batch ? 1 : 0};
  int32 depth = 0;
  for (std::size_t at = 0; at < line.size(); at = line[at] == '"' ? string_end(line, at) : at + 1) {
    if (line[at] == '[' || line[at] == '{') shape.nesting = std::max(shape.nesting, ++depth);
    if (line[at] == ']' || line[at] == '}') --depth;
    if (line[at] == ',' && batch && depth == 1) ++shape.batch_members;
  }
  return shape;
}

std::string with_numbers_in_range(std::string_view line) {
  std::string tamed;
  for (std::size_t at = 0; at < line.size();) {
    std::size_t end = line[at] == '"' ? string_end(line, at) : at + 1;
    if (digits.find(line[at]) != std::string_view::npos) {
      end = std::min(line.find_first_not_of("0123456789.eE+-", at), line.size());
      tamed += in_range(line.substr(at, end - at), tamed.ends_with('-'));
    } else {
      tamed += line.substr(at, end - at);
    }
    at = end;
  }
  return tamed;
}

}  // namespace lasthit
