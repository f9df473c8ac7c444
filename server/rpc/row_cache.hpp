// The JSON of the rows that were sent last, by their checksums. A change is seen by every player
// nearby, and so is encoded once for all of them.
//
// The worlds of a thread share one, but it serves one world at a time. A checksum can be forged, so
// no world may be given another's text.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "server/engine/view.hpp"

namespace lasthit {

class RowCache {
 public:
  /// Call it before `text`, with a number that no other world has had.
  void serve(uint64 world) {
    if (std::exchange(world_, world) != world) clear();
  }

  /// It lasts until the next call.
  std::string_view text(View& view, int32 place) {
    if (text_.Num() > most_bytes) clear();
    const uint64 checksum = view.checksum(place);
    uint16& number = numbers_[checksum % most_rows];
    if (number >= entries_.Num() || entries_[number].checksum != checksum) {
      if (entries_.Num() == most_rows) clear();
      const std::size_t start = text_.size();
      JsonWriter(text_).value(view.row(place));
      number = static_cast<uint16>(entries_.Add(
          {checksum, static_cast<uint32>(start), static_cast<uint32>(text_.size() - start)}));
    }
    return text_of(text_).substr(entries_[number].start, entries_[number].length);
  }

 private:
  static constexpr int32 most_rows = 8'192;
  static constexpr int32 most_bytes = 512 * 1'024;

  struct Entry {
    uint64 checksum = 0;
    uint32 start = 0;
    uint32 length = 0;
  };

  void clear() {
    entries_.Reset();
    text_.Max() > 4 * most_bytes ? text_.Empty() : text_.Reset();
  }

  uint64 world_ = 0;
  std::array<uint16, most_rows> numbers_{};  ///< Of entries. It is never cleared.
  TArray<Entry> entries_;
  Bytes text_;
};

}  // namespace lasthit
