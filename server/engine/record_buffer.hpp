// The records that the journal has yet to take. Those of a group become one record, so that a torn
// tail keeps all of them or none.
#pragma once

#include "server/engine/records.hpp"

namespace lasthit {

class RecordBuffer {
 public:
  int32 size() const { return ends_.Num(); }
  int32 bytes() const { return bytes_.Num(); }

  void add(auto type, Tick tick, const auto&... values) {
    Encoder(bytes_).all(type, tick, values...);
    ends_.Add({bytes_.Num()});
  }
  void extend_last(const auto& value) {
    Encoder(bytes_).all(value);
    ends_.Last().offset = bytes_.Num();
  }
  /// Makes a group of the record with this index and all after it.
  void group_from(int32 first) {
    for (int32 at = first; at + 1 < size(); ++at) ends_[at].is_end_of_group = false;
  }
  /// Keeps only so many.
  void truncate(int32 count) {
    ends_.SetNum(count);
    bytes_.SetNum(count > 0 ? ends_.Last().offset : 0);
  }

  void take(const RecordSink& sink) {
    TArray<std::string_view> group;
    for (int32 start = 0; const End& end : ends_) {
      const std::string_view record(bytes_.GetData() + start, bytes_.GetData() + end.offset);
      start = end.offset;
      if (end.is_end_of_group && group.IsEmpty()) {
        sink(record);
        continue;
      }
      group.Add(record);
      if (!end.is_end_of_group) continue;
      Bytes joined;
      Encoder(joined).all(RecordType::Group, Record(record, format_version).tick, group);
      sink(text_of(joined));
      group.Reset();
    }
    truncate(0);
    if (bytes_.Max() > limits::mebibyte) bytes_.Empty();
  }

 private:
  struct End {
    int32 offset = 0;
    bool is_end_of_group = true;
  };

  Bytes bytes_;
  TArray<End> ends_;
};

}  // namespace lasthit
