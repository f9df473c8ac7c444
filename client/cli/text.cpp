#include "client/cli/text.hpp"

#include <fmt/format.h>

#include <clocale>
#include <cwchar>

namespace lasthit::cli {
namespace {

struct Character {
  std::string_view bytes;
  uint32 code = 0;  ///< The byte itself, if it is not valid.
  bool valid = false;
  int32 width = 1;
};

/// Calls visit(Character) for each character of UTF-8 text, and for each stray byte.
void for_each_character(std::string_view text, auto visit) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{});
  const locale_t previous = uselocale(utf8);
  while (!text.empty()) {
    Character character{.bytes = text.substr(0, 1), .code = static_cast<uint8>(text.front())};
    wchar_t wide = 0;
    std::mbstate_t state{};
    if (const std::size_t length = std::mbrtowc(&wide, text.data(), text.size(), &state);
        length > 0 && length <= 4) {
      const int width = wcwidth(wide);
      character = {text.substr(0, length), static_cast<uint32>(wide), true, width < 0 ? 1 : width};
    }
    visit(character);
    text.remove_prefix(character.bytes.size());
  }
  uselocale(previous);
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
  int32 width = 0;
  for_each_character(text, [&](const Character& character) { width += character.width; });
  return width;
}

std::string clipped(std::string_view text, int32 width) {
  if (width <= 0) return "";
  if (display_width(text) <= width) return std::string(text);
  std::string kept;
  int32 used = 0;
  for_each_character(text, [&](const Character& character) {
    used += character.width;
    if (used < width) kept += character.bytes;
  });
  return kept + "…";
}

std::string repeated(std::string_view text, int32 times) {
  std::string whole;
  for (int32 done = 0; done < times; ++done) whole += text;
  return whole;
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
