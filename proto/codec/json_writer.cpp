#include "proto/codec/json_writer.hpp"

#include <fmt/compile.h>

namespace lasthit {
namespace {

[[gnu::flatten]] void write_number(Bytes& out, auto number) {
  constexpr int32 longest = 32;
  const int32 start = out.AddUninitialized(longest);
  const char* end = fmt::format_to(out.GetData() + start, FMT_COMPILE("{}"), number);
  out.SetNum(static_cast<int32>(end - out.GetData()));
}

// With these, an id is never longer in a reply than it was in its request.
constexpr std::string_view shortened = "\"\\\b\f\n\r\t";
constexpr std::string_view short_forms = "\"\\bfnrt";

bool needs_escape(char byte) {
  return byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < 0x20;
}

}  // namespace

void JsonWriter::value(std::string_view text) {
  out_.Add('"');
  for (const char byte : text) {
    if (!needs_escape(byte)) {
      out_.Add(byte);
    } else if (const std::size_t at = shortened.find(byte); at != std::string_view::npos) {
      out_.Append({'\\', short_forms[at]});
    } else {
      constexpr std::string_view hex = "0123456789abcdef";
      const auto code = static_cast<std::size_t>(static_cast<unsigned char>(byte));
      out_.Append({'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]});
    }
  }
  out_.Add('"');
}

void JsonWriter::value(const Resistances& resist) {
  raw("{");
  for (const auto& [type, percent] : resist) {
    value(type);
    raw(":");
    item(percent);
  }
  close('}');
}

void JsonWriter::value(const Data& data) {
  raw("{");
  for (const Datum& datum : data) {
    value(datum.name);
    raw(":");
    item(datum.value);
  }
  close('}');
}

void JsonWriter::value(const RawJson& json) {
  const int32 start = out_.Num();
  raw(json);
  // In valid JSON a line break can only be white space.
  std::replace(out_.begin() + start, out_.end(), '\n', ' ');
}

void JsonWriter::value(const Credit& credit) {
  raw("[");
  credit.source ? item(credit.source) : item(nullptr);
  item(credit.hp);
  close(']');
}

[[gnu::flatten]] char* JsonWriter::write_digits(char* start, int64 number) {
  return fmt::format_to(start, FMT_COMPILE("{}"), number);
}
[[gnu::flatten]] char* JsonWriter::write_digits(char* start, uint64 number) {
  return fmt::format_to(start, FMT_COMPILE("{}"), number);
}

void JsonWriter::value(int64 number) { write_number(out_, number); }
void JsonWriter::value(uint64 number) { write_number(out_, number); }

void JsonWriter::value(float number) {
  // Most of a motion's six are whole, which is far quicker to write.
  const bool is_whole = std::abs(number) < 1e6F && !(number == 0 && std::signbit(number)) &&
                        number == static_cast<float>(static_cast<int32>(number));
  is_whole ? value(static_cast<int64>(number)) : write_number(out_, number);
}

void JsonWriter::value(double number) { write_number(out_, number); }

}  // namespace lasthit
