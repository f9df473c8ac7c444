// Records laid end to end, each with its length in front, and ways to keep a source's for later.
#pragma once

#include "server/base/runtime.hpp"
#include "server/engine/records.hpp"

namespace lasthit {

inline void pack(std::string& out, std::string_view record) {
  const auto length = static_cast<uint32>(record.size());
  out.append(reinterpret_cast<const char*>(&length), sizeof length).append(record);
}

/// Takes the first off `rest`, if all of it is there.
inline std::optional<std::string_view> unpack(std::string_view& rest) {
  uint32 length = 0;
  if (rest.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, rest.data(), sizeof length);
  if (length > rest.size() - sizeof length) return std::nullopt;
  const std::string_view record = rest.substr(sizeof length, length);
  rest.remove_prefix(sizeof length + length);
  return record;
}

inline std::string packed(const RecordSource& source) {
  std::string bytes;
  source([&](std::string_view record) { pack(bytes, record); });
  return bytes;
}

/// Throws BadRecord if the last is cut short.
inline void for_each_packed(std::string_view bytes, const RecordSink& sink) {
  while (const auto record = unpack(bytes)) sink(*record);
  Decoder::require(bytes.empty());
}

inline std::string encode_record(RecordType type, const auto&... values) {
  Bytes bytes;
  Encoder(bytes).all(type, Tick{0}, values...);
  return std::string(text_of(bytes));
}

// These two give what the source would give now, later and on any thread.

inline RecordSource copied(const RecordSource& source) {
  return [bytes = std::make_shared<std::string>(packed(source))](const RecordSink& sink) {
    for_each_packed(*bytes, sink);
  };
}

/// As Runtime::freeze, so it is good once. While it waits, the sink gets empty records.
inline RecordSource frozen(Runtime& runtime, const RecordSource& source) {
  const ByteSource bytes = runtime.freeze([&](const ByteSink& sink) {
    std::string piece;
    source([&](std::string_view record) {
      pack(piece, record);
      sink(piece);
      piece.clear();
    });
  });
  return [bytes](const RecordSink& sink) {
    std::string unread;
    bytes([&](std::string_view piece) {
      if (piece.empty()) return sink({});
      std::string_view rest = unread += piece;
      while (const auto record = unpack(rest)) sink(*record);
      unread.erase(0, unread.size() - rest.size());
    });
  };
}

}  // namespace lasthit
