#include "proto/codec/binary_codec.hpp"

#include <simdjson.h>

#include <bit>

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
  const std::string_view bytes = blob();
  require(bytes.empty() || simdjson::validate_utf8(bytes));
  return bytes;
}

/// It will be sent as it is, within one line.
std::string_view Decoder::json() {
  const std::string_view bytes = blob();
  simdjson::dom::parser parser;
  require(bytes.find_first_of("\r\n") == std::string_view::npos &&
          parser.parse(bytes.data(), bytes.size()).error() == simdjson::SUCCESS);
  return bytes;
}

/// Hits are most of a journal, and varints of unforeseeable lengths are slow. So each of id, amount
/// and source gets as many bytes as its largest value in the list needs.
void Encoder::write(const TArray<Hit>& hits) {
  const auto stored_source = [](const Hit& hit) { return hit.source ? *hit.source + 1 : 0; };
  uint64 ids = 1;
  uint64 amounts = 0;
  uint64 sources = 0;
  for (const Hit& hit : hits) {
    ids |= hit.id;
    amounts |= static_cast<uint64>(hit.amount);
    sources |= stored_source(hit);
  }
  const auto bytes_of = [](uint64 bits) { return (71 - std::countl_zero(bits)) / 8; };
  const int32 id_bytes = bytes_of(ids);
  const int32 amount_bytes = bytes_of(amounts);
  const int32 source_bytes = bytes_of(sources);
  all(hits.Num(), id_bytes, amount_bytes, source_bytes);
  make_room((hits.Num() * (id_bytes + amount_bytes + source_bytes)) + 8);
  char* at = next_;
  const auto put = [&at](uint64 value, int32 bytes) {
    std::memcpy(std::exchange(at, at + bytes), &value, sizeof value);
  };
  for (const Hit& hit : hits) {
    put(hit.id, id_bytes);
    put(static_cast<uint64>(hit.amount), amount_bytes);
    if (sources != 0) put(stored_source(hit), source_bytes);
  }
  next_ = at;
}

void Decoder::read_table(TArray<Hit>& hits) {
  auto left = read<uint32>();
  const std::array widths{varint(8), varint(8), varint(8)};
  require(widths[0] > 0);
  const auto number = [this](uint64 width) {
    const auto bytes = static_cast<std::size_t>(width);
    uint64 value = 0;
    std::memcpy(&value, take(bytes).data(), bytes);
    return value;
  };
  for (; left > 0; --left) {
    Hit& hit = hits[hits.Add({number(widths[0]), static_cast<Hp>(number(widths[1]))})];
    if (const uint64 source = number(widths[2])) hit.source = source - 1;
  }
}

}  // namespace lasthit
