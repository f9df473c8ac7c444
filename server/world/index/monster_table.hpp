// Every monster, living or waiting, with the indexes over them. All writes to the columns go
// through here, which keeps the indexes in step. It knows no rule of the game.
#pragma once

#include <array>

#include "server/world/index/ranking.hpp"
#include "server/world/index/spatial_grid.hpp"
#include "server/world/table/change_log.hpp"
#include "server/world/table/id_index.hpp"
#include "server/world/table/id_order.hpp"

namespace lasthit {

class MonsterTable {
 public:
  explicit MonsterTable(int32 k) : ranking_(columns_, k), grid_(columns_) {}
  MonsterTable(const MonsterTable&) = delete;
  MonsterTable& operator=(const MonsterTable&) = delete;

  const Columns& columns() const { return columns_; }
  const KindTable& kinds() const { return columns_.kind.table; }
  const FlagTable& flags() const { return columns_.flags.table; }
  int32 size() const { return columns_.size(); }
  /// The highest id ever added, or 0.
  Id highest_id() const { return highest_id_; }
  /// Rises with every change to a monster.
  uint64 revision() const { return changes_.revision(); }

  // The indexes are caches. Reading one may bring it up to date, and changes no monster.
  Ranking& ranking() const { return ranking_; }
  SpatialGrid& grid() const { return grid_; }
  ChangeLog& changes() const { return changes_; }
  const IdOrder& id_order() const { return id_order_; }

  /// These two give INDEX_NONE if there is no such monster.
  Slot find(Id id) const { return slots_.find(id); }
  Slot find_living(Id id) const {
    const Slot slot = find(id);
    return slot != INDEX_NONE && columns_.hp[slot] > 0 ? slot : INDEX_NONE;
  }
  /// These two take a slot that may have gone.
  bool is_living_at(Slot slot, Id id) const {
    return columns_.id.IsValidIndex(slot) && columns_.id[slot] == id && columns_.hp[slot] > 0;
  }
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    if (!columns_.id.IsValidIndex(slot)) return;
    Detail::Prefetch(&columns_.id[slot]);
    Detail::Prefetch(&columns_.hp[slot]);
    Detail::Prefetch(&columns_.max_hp[slot]);
  }
  Monster monster(Slot slot) const;

  /// Calls strike(hit, find_living(hit.id)) for each hit in order; it may remove monsters. Every
  /// step of a look-up may miss the cache, so a group takes each step together.
  void for_each_target(std::span<const Hit> hits, auto strike) const {
    if (hits.size() == 1) return strike(hits[0], find_living(hits[0].id));
    std::array<Slot, 32> slots;
    while (!hits.empty()) {
      const std::span<const Hit> group = hits.first(std::min(hits.size(), slots.size()));
      for (const Hit& hit : group) slots_.prefetch(hit.id);
      for (std::size_t at = 0; at < group.size(); ++at) slots[at] = find(group[at].id);
      for (const Slot slot : std::span(slots).first(group.size())) {
        if (slot == INDEX_NONE) continue;
        Detail::Prefetch(columns_.hp.GetData() + slot);
        if (const bool* const mark = columns_.has_rules.find(slot)) Detail::Prefetch(mark);
        columns_.credit.prefetch(slot);
      }
      const int32 size_before = size();
      for (std::size_t at = 0; at < group.size(); ++at) {
        const Slot slot = size() == size_before ? slots[at] : find(group[at].id);
        strike(group[at], slot != INDEX_NONE && columns_.hp[slot] > 0 ? slot : INDEX_NONE);
      }
      hits = hits.subspan(group.size());
    }
  }

  /// The id must be given and free. With no HP given, it has all of its HP.
  template <Is<NewMonster, Monster> T>
  Slot add(const T& monster) {
    const Slot slot = size();
    for_each_column(columns_, monster, [slot]<typename V>(auto& column, const V& field) {
      if constexpr (Is<V, std::optional<Id>, std::optional<Hp>>) {
        column.set(slot, field.value_or(0));
      } else {
        column.set(slot, field);
      }
    });
    index_new(slot);
    return slot;
  }
  void remove(Slot slot);
  /// Changes every given field but the id. A monster that waits keeps its 0 HP, and one that loses
  /// its ledger loses its credit.
  void update(Slot slot, const MonsterUpdate& update);
  void set_pos(Slot slot, Position pos);
  /// The leg must start about where the monster is.
  void set_motion(Slot slot, const Motion& leg, Footing footing);
  /// Takes everyone along their legs.
  void advance(Tick now);
  /// Null for none. The caller notes a change that a query could see.
  std::unique_ptr<Walk>& change_walk(Slot slot) { return columns_.go.stored(slot); }
  void note_edit(Slot slot) { changes_.note(slot); }
  void set_score(Slot slot, float score) {
    changes_.note(slot);
    columns_.score.set(slot, score);
  }
  EffectList& change_effects(Slot slot) { return columns_.effects.stored(slot); }
  /// What its effects give it.
  void set_defences(Slot slot, Hp shield, FlagBits granted, const Modifiers& modifiers);
  /// For a hit that leaves some of the shield.
  void set_shield(Slot slot, Hp shield) {
    changes_.note(slot);
    columns_.shield.set(slot, shield);
  }
  void add_credit(Slot slot, const Source& source, Hp hp) { columns_.credit.add(slot, source, hp); }
  TArray<Credit> take_credit(Slot slot) { return columns_.credit.take(slot); }
  void set_hp(Slot slot, Hp hp) {
    changes_.note(slot);
    ranking_.hp_changed(slot, std::exchange(columns_.hp[slot], hp), hp);
  }
  /// From living to waiting, and back at full HP.
  void set_waiting(Slot slot, bool waits) {
    set_hp(slot, waits ? 0 : columns_.max_hp[slot]);
    changes_.note(slot, Change::Replace);
    id_order_.set_waiting(columns_.id[slot], waits);
  }
  void note_id(Id id) { highest_id_ = std::max(highest_id_, id); }
  /// For a rollback, once no monster has a higher one.
  void set_highest_id(Id id) { highest_id_ = id; }
  bool declare_flag(const FString& name) { return columns_.flags.table.declare(name); }

 private:
  void index_new(Slot slot);
  void mark_rules(Slot slot);

  Columns columns_;
  IdIndex slots_;
  Id highest_id_ = 0;
  mutable Ranking ranking_;
  mutable SpatialGrid grid_;
  mutable ChangeLog changes_;
  IdOrder id_order_;
};

}  // namespace lasthit
