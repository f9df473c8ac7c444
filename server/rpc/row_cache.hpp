// The JSON of the rows that were sent last, by their checksums. A change is seen by every player
// nearby, and so is encoded once for all of them.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "server/engine/view.hpp"

namespace lasthit {

class RowCache {
 public:
  /// It lasts until the next call.
  std::string_view text(View& view, int32 place) {
    if (entries_.IsEmpty() || text_.Num() > most_bytes) {
      entries_.Init({}, most_rows);
      text_.Reset();
      if (text_.Max() > 4 * most_bytes) text_.Empty();
    }
    const uint64 checksum = view.checksum(place);
    Entry& entry = entries_[static_cast<int32>(checksum % most_rows)];
    if (entry.checksum != checksum || entry.length == 0) {
      const std::size_t start = text_.size();
      JsonWriter(text_).value(view.row(place));
      entry = {checksum, static_cast<uint32>(start), static_cast<uint32>(text_.size() - start)};
    }
    return text_of(text_).substr(entry.start, entry.length);
  }

 private:
  static constexpr int32 most_rows = 8'192;
  static constexpr int32 most_bytes = 512 * 1'024;

  struct Entry {
    uint64 checksum = 0;
    uint32 start = 0;
    uint32 length = 0;
  };

  TArray<Entry> entries_;
  Bytes text_;
};

}  // namespace lasthit
