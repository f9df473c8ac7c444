#include "client/cli/roster/text.hpp"

#include <uniconv.h>
#include <unistr.h>

#include <memory>

namespace lasthit::cli::roster {
namespace {

using namespace std::string_view_literals;

constexpr std::array spaces{" "sv,      "\t"sv,     "\r"sv,     "\n"sv,     "\u00A0"sv, "\u2007"sv,
                            "\u2009"sv, "\u200B"sv, "\u202F"sv, "\u3000"sv, "\uFEFF"sv};
constexpr std::array<std::pair<std::string_view, const char*>, 5> byte_order_marks{
    {{"\xFF\xFE\0\0"sv, "UTF-32LE"},
     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
     {"\xFF\xFE", "UTF-16LE"},
     {"\xFE\xFF", "UTF-16BE"},
     {"\uFEFF", "UTF-8"}}};

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  std::size_t size = 0;
  const std::unique_ptr<uint8, void (*)(void*)> text(
      u8_conv_from_encoding(encoding.c_str(), iconveh_error, bytes.data(), bytes.size(), nullptr,
                            nullptr, &size),
      std::free);
  return text ? std::optional(std::string(text.get(), text.get() + size)) : std::nullopt;
}

}  // namespace

std::string decode(std::string_view bytes, std::string& encoding) {
  for (const char* start : {"PK\x03\x04", "\xD0\xCF\x11\xE0", "\x1F\x8B", "%PDF-", "\x89PNG"}) {
    if (bytes.starts_with(start))
      throw BadFile("this is a workbook or another binary file, not text; save the roster as CSV");
  }
  const auto* const marked = std::ranges::find_if(
      byte_order_marks, [&](const auto& mark) { return bytes.starts_with(mark.first); });
  if (marked != byte_order_marks.end()) encoding = marked->second;
  std::optional<std::string> text = bytes.empty() ? "" : to_utf8(bytes, encoding);
  if (!text) {
    const auto* const start = reinterpret_cast<const uint8*>(bytes.data());
    const uint8* const fault = encoding == "UTF-8" ? u8_check(start, bytes.size()) : start;
    throw BadFile(1 + count_line_ends(std::string(start, fault)),
                  "this is not " + encoding +
                      "; save the roster as CSV in UTF-8, or name its "
                      "encoding, such as CP1252, CP1251, GBK or UTF-16LE, with --encoding");
  }
  // UTF-16 that is all ASCII passes for UTF-8, but with a zero in every other byte.
  if (const std::size_t zero = text->substr(0, 2).find('\0'); zero != std::string::npos) {
    throw BadFile(1, "this is not " + encoding + "; if it is UTF-16, add --encoding UTF-16" +
                         (zero == 0 ? "BE" : "LE"));
  }
  while (text->starts_with("\uFEFF")) text->erase(0, 3);
  if (text->ends_with('\x1A')) text->pop_back();  // DOS's mark for the end of a file.
  return std::move(*text);
}

bool is_encoding(const std::string& name) { return !name.empty() && to_utf8("\0\0\0\0"sv, name); }

std::string_view trim_start(std::string_view text) {
  if (!text.empty() && std::isgraph(static_cast<uint8>(text[0])) != 0) return text;
  const auto starts = [&](std::string_view space) { return text.starts_with(space); };
  for (const auto* it = spaces.begin();
       (it = std::ranges::find_if(spaces, starts)) != spaces.end();)
    text.remove_prefix(it->size());
  return text;
}

std::string_view trim(std::string_view text) {
  const auto ends = [&](std::string_view space) { return text.ends_with(space); };
  for (const auto* it = spaces.begin(); (it = std::ranges::find_if(spaces, ends)) != spaces.end();)
    text.remove_suffix(it->size());
  return trim_start(text);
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
  for (char before = 0; const char byte : text) {
    ends += int{byte == '\r' || (byte == '\n' && before != '\r')};
    before = byte;
  }
  return ends;
}

}  // namespace lasthit::cli::roster
