// The slot of each id. Most games number their monsters densely from 0 or 1, and an array finds
// those with one load. A map holds the ids past the array's end.
//
// The array grows only while it would have a few entries for each monster, so no choice of ids
// makes it cost more than the map would.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/monster.hpp>

#include "server/world/column.hpp"

namespace lasthit {

class IdIndex {
 public:
  /// INDEX_NONE if there is no such id.
  Slot find(Id id) const {
    if (id < dense_.size()) return dense_.GetData()[id];
    const Slot* slot = sparse_.Find(id);
    return slot != nullptr ? *slot : INDEX_NONE;
  }
  void prefetch(Id id) const {
    id < dense_.size() ? __builtin_prefetch(dense_.GetData() + id) : sparse_.Prefetch(id);
  }

  /// `slot` is also how many monsters there are already.
  void add(Id id, Slot slot) {
    if (id >= dense_.size() &&
        id < std::min((entries_a_monster * static_cast<Id>(slot)) + 1'024, longest))
      grow_past(id);
    set(id, slot);
  }
  void set(Id id, Slot slot) {
    (id < dense_.size() ? dense_.GetData()[id] : sparse_.FindOrAdd(id)) = slot;
  }
  void remove(Id id) { id < dense_.size() ? set(id, INDEX_NONE) : void(sparse_.Remove(id)); }

 private:
  static constexpr Id entries_a_monster = 4;
  static constexpr Id longest = Id{1} << 30;

  void grow_past(Id last) {
    const bool had_sparse = !sparse_.IsEmpty();
    while (dense_.size() <= last) {
      Slot slot = INDEX_NONE;
      sparse_.RemoveAndCopyValue(dense_.size(), slot);
      dense_.Add(slot);
    }
    if (had_sparse && sparse_.IsEmpty()) sparse_.Empty();
  }

  TArray<Slot> dense_;
  TMap<Id, Slot> sparse_;
};

}  // namespace lasthit
