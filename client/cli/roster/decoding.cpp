#include "client/cli/roster/decoding.hpp"

#include <uniconv.h>
#include <unistr.h>

#include <memory>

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

std::optional<std::string> marked_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.starts_with("\uFEFF")) return "UTF-8";
  return std::nullopt;
}

std::string decode(std::string_view bytes, const std::string& encoding) {
  for (const char* start : {"PK\x03\x04", "\xD0\xCF\x11\xE0", "\x1F\x8B", "%PDF-", "\x89PNG"}) {
    if (bytes.starts_with(start))
      throw BadFile("this is a workbook or another binary file, not text; save the roster as CSV");
  }
  if (bytes.empty()) return {};
  std::optional<std::string> text = to_utf8(bytes, encoding, iconveh_error);
  // UTF-16 that is all ASCII passes for UTF-8, but with a zero in every other byte.
  const std::size_t zero = text ? text->substr(0, 2).find('\0') : std::string::npos;
  if (zero != std::string::npos) {
    throw BadFile(1, "this is not " + encoding + "; if it is UTF-16, add --encoding UTF-16" +
                         (zero == 0 ? "BE" : "LE"));
  }
  if (!text) {
    throw BadFile(first_bad_line(bytes, encoding),
                  "this is not " + encoding +
                      "; save the roster as CSV in UTF-8, or name its "
                      "encoding, such as CP1252, CP1251, GBK or UTF-16LE, with --encoding");
  }
  while (text->starts_with("\uFEFF")) text->erase(0, 3);
  if (text->ends_with('\x1A')) text->pop_back();  // DOS's mark for the end of a file.
  return std::move(*text);
}

bool is_encoding(const std::string& name) {
  return !name.empty() && to_utf8("\0\0\0\0"sv, name, iconveh_question_mark).has_value();
}

}  // namespace lasthit::cli::roster
