// FCrc: a checksum of text that, unlike GetTypeHash, is the same in every process.
#pragma once

#include <array>
#include <lasthit/containers/core.hpp>

namespace lasthit {
namespace Detail {

/// What each byte leaves of zlib's polynomial, lowest bit first.
inline constexpr std::array<uint32, 256> CrcTable = [] {
  std::array<uint32, 256> Table{};
  for (uint32 Byte = 0; Byte < Table.size(); ++Byte) {
    uint32 Rest = Byte;
    for (int Bit = 0; Bit < 8; ++Bit) Rest = (Rest >> 1) ^ ((Rest & 1) * 0xEDB88320U);
    Table[Byte] = Rest;
  }
  return Table;
}();

}  // namespace Detail

struct FCrc {
  /// zlib's CRC-32 of the text with each byte widened to four, little-endian. Case matters.
  /// Pass an earlier result as Crc to continue it. A null pointer is the empty text.
  static constexpr uint32 StrCrc32(const TCHAR* Text, uint32 Crc = 0) {
    Crc = ~Crc;
    for (; Text != nullptr && *Text != '\0'; ++Text) {
      Crc ^= static_cast<uint8>(*Text);
      for (int Byte = 0; Byte < 4; ++Byte) Crc = (Crc >> 8) ^ Detail::CrcTable[Crc & 0xFF];
    }
    return ~Crc;
  }
};

}  // namespace lasthit
