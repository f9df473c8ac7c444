// The encoded rows of the last `lowest`. Many clients ask the same question, again and again.
#pragma once

#include "server/rpc/row_list.hpp"
#include "server/world/world.hpp"

namespace lasthit {

class LowestCache {
 public:
  /// Valid until the next call.
  const RowList& rows(const World& world, const Query& query, FieldSet fields) {
    const MonsterTable& monsters = world.monsters();
    const bool is_repeated = revision_ && fields_ == fields && query_ == query;
    if (is_repeated && revision_ == monsters.revision()) return rows_;
    revision_.reset();
    const std::span<const Slot> slots = world.queries().answer(query);
    if (!is_repeated) {
      query_ = query;
      fields_ = fields;
      rows_.fill(monsters, slots, fields, {});
    } else if (!rows_.confirm(monsters, slots)) {
      std::swap(rows_, older_);
      rows_.fill(monsters, slots, fields, older_);
    }
    revision_ = monsters.revision();
    return rows_;
  }

 private:
  std::optional<uint64> revision_;
  Query query_;
  FieldSet fields_;
  RowList rows_;
  RowList older_;
};

}  // namespace lasthit
