// The encoded rows of the last `lowest`, good until a monster changes. Many clients ask the same
// question within a tick, and encoding the answer costs more than finding it.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "server/world/reads.hpp"

namespace lasthit {

class LowestCache {
 public:
  /// A JSON array, valid until the next call.
  std::string_view rows_json(const World& world, const Query& query) {
    if (revision_ != world.monsters().revision() || query_ != query) {
      revision_.reset();
      query_ = query;
      TArray<Row> rows = rows_of(world, query);
      if (json_.IsEmpty() || rows != rows_) {
        json_.Reset();
        JsonWriter(json_).value(rows);
        rows_ = MoveTemp(rows);
      }
      revision_ = world.monsters().revision();
    }
    return text_of(json_);
  }

 private:
  std::optional<uint64> revision_;
  Query query_;
  TArray<Row> rows_;
  Bytes json_;
};

}  // namespace lasthit
