#include "client/cli/roster/whitespace.hpp"

#include <algorithm>
#include <array>

namespace lasthit::cli::roster {
namespace {

constexpr auto spaces = std::to_array<std::string_view>(
    {" ", "\t", "\r", "\n", "\u00A0", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"});

bool is_visible_ascii(char byte) { return byte > ' ' && byte <= '~'; }

}  // namespace

std::size_t space_bytes(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.front())) return 0;
  const auto* space = std::ranges::find_if(spaces, [&](auto one) { return text.starts_with(one); });
  return space == spaces.end() ? 0 : space->size();
}

std::string_view trim_start(std::string_view text) {
  while (const std::size_t bytes = space_bytes(text)) text.remove_prefix(bytes);
  return text;
}

std::string_view trim(std::string_view text) {
  text = trim_start(text);
  while (!text.empty() && !is_visible_ascii(text.back())) {
    const auto* space = std::ranges::find_if(spaces, [&](auto one) { return text.ends_with(one); });
    if (space == spaces.end()) break;
    text.remove_suffix(space->size());
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

int32 count_line_ends(std::string_view text) {
  int32 ends = 0;
  char previous = 0;
  for (const char byte : text) {
    if (byte == '\r' || (byte == '\n' && previous != '\r')) ++ends;
    previous = byte;
  }
  return ends;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](uint8 byte) { return byte < 0x80; });
}

}  // namespace lasthit::cli::roster
