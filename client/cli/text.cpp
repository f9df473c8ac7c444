#include "client/cli/text.hpp"

#include <fmt/format.h>
#include <unistr.h>
#include <uniwidth.h>

namespace lasthit::cli {
namespace {

struct Character {
  std::string_view bytes;
  uint32 code = 0;  ///< The byte itself, if it is not valid.
  bool valid = false;
};

/// Calls visit(Character) for each character of UTF-8 text, and for each stray byte.
void for_each_character(std::string_view text, auto visit) {
  while (!text.empty()) {
    ucs4_t code = 0;
    const int length = u8_mbtoucr(&code, reinterpret_cast<const uint8*>(text.data()), text.size());
    const std::string_view bytes = text.substr(0, static_cast<std::size_t>(std::max(length, 1)));
    visit(Character{bytes, length > 0 ? code : static_cast<uint8>(bytes[0]), length > 0});
    text.remove_prefix(bytes.size());
  }
}

bool is_control(uint32 code) {
  const bool reorders_line =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || reorders_line;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](const Character& character) {
    if (character.valid && !is_control(character.code)) {
      safe += character.bytes;
    } else if (character.bytes.size() == 1) {
      safe += fmt::format("\\x{:02x}", character.code);
    } else {
      safe += fmt::format("\\u{:04x}", character.code);
    }
  });
  return safe;
}

std::string printable_json(std::string_view json) {
  std::string safe;
  for_each_character(json, [&](const Character& character) {
    if (!character.valid || !is_control(character.code)) {
      safe += character.bytes;
    } else if (character.code < 0x20) {
      safe += ' ';  // JSON has these only between tokens, and the others only in strings.
    } else {
      safe += fmt::format("\\u{:04x}", character.code);
    }
  });
  return safe;
}

int32 display_width(std::string_view text) {
  return u8_width(reinterpret_cast<const uint8*>(text.data()), text.size(), "UTF-8");
}

std::string clipped(std::string_view text, int32 width) {
  if (width <= 0) return "";
  if (display_width(text) <= width) return std::string(text);
  std::string kept;
  int32 used = 0;
  for_each_character(text, [&](const Character& character) {
    used += display_width(character.bytes);
    if (used < width) kept += character.bytes;
  });
  return kept + "…";
}

std::string repeated(std::string_view text, int32 times) {
  std::string whole;
  for (int32 done = 0; done < times; ++done) whole += text;
  return whole;
}

TArray<FString> lines_of(std::string_view text) {
  TArray<FString> lines;
  FString(text).Replace("\r\n", "\n").ParseIntoArray(lines, "\n", false);
  if (!lines.IsEmpty() && lines.Last().IsEmpty()) lines.Pop();
  return lines;
}

std::string fork_text(uint64 shared) {
  return fmt::format(
      "the server restarted with another history, which forks after death {}; later numbers are "
      "used again",
      shared);
}

std::string counted(int64 count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace lasthit::cli
