#include "client/cli/roster/decoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <memory>

#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view name;
};

constexpr std::array byte_order_marks{
    Signature{"\xEF\xBB\xBF", "UTF-8"},      Signature{"\xFF\xFE\0\0"sv, "UTF-32LE"},
    Signature{"\0\0\xFE\xFF"sv, "UTF-32BE"}, Signature{"\xFF\xFE", "UTF-16LE"},
    Signature{"\xFE\xFF", "UTF-16BE"},
};

constexpr std::array binary_formats{
    Signature{"PK\x03\x04", "a workbook (.xlsx, .ods) or a zip archive"},
    Signature{"\xD0\xCF\x11\xE0", "an Excel workbook (.xls)"},
    Signature{"\x1F\x8B", "a gzip archive"},
    Signature{"%PDF-", "a PDF document"},
};

[[noreturn]] void refuse_binary(std::string_view what = "a binary file") {
  throw BadFile(fmt::format("this is {}, not text; save the roster as CSV", what));
}

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes); }

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](uint8 byte) { return byte < 0x80; });
}

/// A kind may hold any character, but a title or a header does not.
bool starts_with_control_codes(std::string_view text) {
  return std::ranges::any_of(take_line(text).substr(0, 16),
                             [](uint8 byte) { return byte < ' ' && byte != '\t'; });
}

/// Digits and delimiters in UTF-16 leave a zero in every other byte.
std::optional<std::string> unmarked_utf16(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 16);
  if (is_ascii(start) && start.find('\0') == std::string_view::npos) return std::nullopt;
  const std::string_view sample = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < sample.size(); ++at) zeros[at % 2] += sample[at] == '\0' ? 1U : 0U;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 8 <= sample.size() || fewer * 4 > more) return std::nullopt;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/// To read such a file as Windows-1252 would garble its UTF-8 lines.
void refuse_mixed_encodings(std::string_view bytes) {
  int32 utf8_line = 0;
  int32 other_line = 0;
  for (int32 number = 1; !bytes.empty(); ++number) {
    const std::string_view line = take_line(bytes);
    if (!is_ascii(line)) (is_utf8(line) ? utf8_line : other_line) = number;
    if (utf8_line == 0 || other_line == 0) continue;
    throw BadFile(other_line, fmt::format("this is not UTF-8, though line {} is; save the file in "
                                          "one encoding, or name it with --encoding",
                                          utf8_line));
  }
}

std::string detect_encoding(std::string_view bytes) {
  for (const Signature& mark : byte_order_marks) {
    if (bytes.starts_with(mark.bytes)) return std::string(mark.name);
  }
  if (const auto utf16 = unmarked_utf16(bytes)) return *utf16;
  if (is_utf8(bytes)) return "UTF-8";
  if (bytes.find('\0') != std::string_view::npos) refuse_binary();
  refuse_mixed_encodings(bytes);
  return "Windows-1252";
}

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

/// Null for an unknown encoding.
Converter open_converter(const std::string& encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  return {reinterpret_cast<std::intptr_t>(handle) == -1 ? nullptr : handle, iconv_close};
}

std::string convert(std::string bytes, const std::string& encoding) {
  const Converter converter = open_converter(encoding);
  if (!converter) throw BadFile("this system cannot read " + encoding + "; save the file as UTF-8");
  std::string text;
  std::array<char, 1 << 16> buffer{};
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    const bool stopped = iconv(converter.get(), &in, &left, &out, &room) == std::size_t(-1);
    const bool broken = stopped && errno != E2BIG;
    text.append(buffer.data(), out);
    if (!broken) continue;
    throw BadFile(count_line_ends(text) + 1,
                  fmt::format("this is not valid {}; save the file as UTF-8, or name its encoding "
                              "with --encoding",
                              encoding));
  }
  return text;
}

}  // namespace

Decoded decode(std::string bytes, const std::optional<std::string>& encoding) {
  for (const Signature& format : binary_formats) {
    if (bytes.starts_with(format.bytes)) refuse_binary(format.name);
  }
  Decoded decoded{.encoding = encoding ? *encoding : detect_encoding(bytes)};
  std::string& text = decoded.text;
  const bool ready = decoded.encoding == "UTF-8" && is_utf8(bytes);
  text = ready ? std::move(bytes) : convert(std::move(bytes), decoded.encoding);

  constexpr std::string_view mark = "\uFEFF";
  constexpr char dos_end_of_file = '\x1A';
  while (text.starts_with(mark)) text.erase(0, mark.size());
  if (text.ends_with(dos_end_of_file)) text.pop_back();
  if (starts_with_control_codes(text)) refuse_binary();
  return decoded;
}

bool is_encoding(const std::string& name) {
  return !name.empty() && open_converter(name) != nullptr;
}

}  // namespace lasthit::cli::roster
