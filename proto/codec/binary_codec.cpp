#include "proto/codec/binary_codec.hpp"

#include <simdjson.h>

namespace lasthit {

std::string_view Decoder::take(std::size_t bytes) {
  require(bytes <= rest_.size());
  const std::string_view taken = rest_.substr(0, bytes);
  rest_.remove_prefix(bytes);
  return taken;
}

uint64 Decoder::varint(uint64 most) {
  uint64 value = 0;
  for (int shift = 0, more = 1; more != 0; shift += 7) {
    require(shift < 63);
    const auto byte = static_cast<uint8>(take(1)[0]);
    value |= uint64{byte & 0x7FU} << shift;
    more = byte >> 7;
  }
  require(value <= most);
  return value;
}

std::string_view Decoder::text() {
  const std::string_view bytes = take(varint(limits::name_bytes));
  require(!bytes.empty() && simdjson::validate_utf8(bytes));
  return bytes;
}

}  // namespace lasthit
