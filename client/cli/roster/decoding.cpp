#include "client/cli/roster/decoding.hpp"

#include <simdjson.h>
#include <uniconv.h>
#include <unistr.h>

#include <array>

#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding,
                                   iconv_ilseq_handler on_error) {
  std::size_t size = 0;
  const std::unique_ptr<uint8, void (*)(void*)> text(
      u8_conv_from_encoding(encoding.c_str(), on_error, bytes.data(), bytes.size(), nullptr,
                            nullptr, &size),
      std::free);
  return text ? std::optional(std::string(text.get(), text.get() + size)) : std::nullopt;
}

int32 first_bad_line(std::string_view bytes, const std::string& encoding) {
  // From UTF-8 the library replaces nothing, and fails.
  const std::optional<std::string> marked = to_utf8(bytes, encoding, iconveh_replacement_character);
  const auto* const start = reinterpret_cast<const uint8*>(bytes.data());
  const uint8* const fault = u8_check(start, bytes.size());
  return 1 + count_line_ends(marked ? marked->substr(0, marked->find("\uFFFD"))
                                    : std::string(start, fault != nullptr ? fault : start));
}

}  // namespace

std::string default_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  // In UTF-16 with no mark, the line ends and digits leave a zero in every other byte.
  const std::string_view head = bytes.substr(0, 4'096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < head.size(); ++at) zeros[at % 2] += head[at] == '\0' ? 1U : 0U;
  if (zeros[1] > (4 * zeros[0]) + (head.size() / 8)) return "UTF-16LE";
  if (zeros[0] > (4 * zeros[1]) + (head.size() / 8)) return "UTF-16BE";
  if (simdjson::validate_utf8(bytes)) return "UTF-8";
  // If any line has UTF-8 beyond ASCII, the last resort would garble it, so the others are faults.
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!is_ascii(line) && simdjson::validate_utf8(line)) return "UTF-8";
  }
  return std::string(last_resort_encoding);
}

std::string decode(std::string_view bytes, const std::string& encoding) {
  for (const char* start : {"PK\x03\x04", "\xD0\xCF\x11\xE0", "\x1F\x8B", "%PDF-", "\x89PNG"}) {
    if (bytes.starts_with(start))
      throw BadFile("this is a workbook or another binary file, not text; save the roster as CSV");
  }
  if (bytes.empty()) return {};
  std::optional<std::string> text = to_utf8(bytes, encoding, iconveh_error);
  if (!text) {
    throw BadFile(first_bad_line(bytes, encoding),
                  "this is not " + encoding +
                      "; save the roster as CSV in UTF-8, or name its encoding with --encoding");
  }
  while (text->starts_with("\uFEFF")) text->erase(0, 3);
  if (text->ends_with('\x1A')) text->pop_back();  // DOS's mark for the end of a file.
  return std::move(*text);
}

bool is_encoding(const std::string& name) {
  return !name.empty() && to_utf8("\0\0\0\0"sv, name, iconveh_question_mark).has_value();
}

}  // namespace lasthit::cli::roster
