// The monsters' fields, one array for each, so that a scan reads only what it needs.
#pragma once

#include "proto/schema/parts.hpp"
#include "server/world/table/credit_column.hpp"
#include "server/world/table/data_table.hpp"
#include "server/world/table/flag_table.hpp"
#include "server/world/table/resist.hpp"
#include "server/world/table/spelling_table.hpp"
#include "server/world/table/walk.hpp"

namespace lasthit {

using KindId = uint16;
using KindTable = SpellingTable<KindId>;

struct KindColumn : Column<KindId> {
  KindTable table;

  const FString& get(Slot slot) const { return table.name((*this)[slot]); }
  void set(Slot slot, const FString& kind) {
    if (slot < Num()) table.release((*this)[slot]);
    Column::set(slot, table.hold(kind));
  }
  void remove(Slot slot, Slot last) {
    table.release((*this)[slot]);
    Column::remove(slot, last);
  }
};

/// The array holds a monster's own flags and its granted ones together, as filters and hits see
/// them. get and set deal in its own.
class FlagColumn : public Column<FlagBits> {
 public:
  struct Parts {
    FlagBits own = 0;
    FlagBits granted = 0;

    friend bool operator==(const Parts&, const Parts&) = default;
  };

  FlagTable table;

  FlagNames get(Slot slot) const { return table.names_of(parts(slot).own); }
  void set(Slot slot, const FlagNames& names) {
    set_parts(slot, {table.bits_of(names), split_.get(slot).granted});
  }
  void remove(Slot slot, Slot last) {
    Column::remove(slot, last);
    split_.remove(slot, last);
  }
  bool may_change_hits(Slot slot) const { return has_flag((*this)[slot], Flag::Invulnerable); }

  Parts parts(Slot slot) const {
    const Parts split = split_.get(slot);
    return split.granted != 0 ? split : Parts{(*this)[slot]};
  }
  void set_parts(Slot slot, Parts parts) {
    Column::set(slot, parts.own | parts.granted);
    split_.set(slot, parts.granted != 0 ? parts : Parts{});
  }

 private:
  OptionalColumn<Parts> split_;  ///< Of those that are granted any.
};

/// The other half of a FlagColumn, which only effects change.
struct GrantedColumn {
  const FlagColumn* flags;

  FlagNames get(Slot slot) const { return flags->table.names_of(flags->parts(slot).granted); }
  void set(Slot /*slot*/, const FlagNames& /*names*/) {}
  void remove(Slot /*slot*/, Slot /*last*/) {}
};

/// Monsters of one kind tend to resist alike, so they share the object.
class ResistColumn {
 public:
  const InternTable<ResistSet>& table() const { return table_; }
  /// Null if it resists nothing.
  const ResistSet* find(Slot slot) const {
    const int32 number = numbers_.get(slot);
    return number != 0 ? &table_[number - 1] : nullptr;
  }

  Resistances get(Slot slot) const {
    const ResistSet* set = find(slot);
    return set != nullptr ? set->resistances() : Resistances();
  }
  void set(Slot slot, const Resistances& resist) {
    if (const int32 number = numbers_.get(slot); number != 0) table_.release(number - 1);
    const ResistSet set(resist);
    numbers_.set(slot, set.is_empty() ? 0 : table_.hold(set) + 1);
  }
  void remove(Slot slot, Slot last) {
    set(slot, {});
    numbers_.remove(slot, last);
  }
  bool may_change_hits(Slot slot) const { return numbers_.get(slot) != 0; }

 private:
  InternTable<ResistSet> table_;
  OptionalColumn<int32> numbers_;  ///< One above the number in the table.
};

/// What all of a monster's effects come to, beside shields and flags.
struct Modifiers {
  int64 armor = 0;
  int16 slow = 0;  ///< The strongest of each, in percent. A slow is negative.
  int16 haste = 0;
  bool resists = false;

  friend bool operator==(const Modifiers&, const Modifiers&) = default;
};

/// Where the rules keep one monster's effects.
struct EffectList {
  int32 oldest = INDEX_NONE;
  int32 index = INDEX_NONE;  ///< Its EffectIndex, if it has many.
  int16 count = 0;
  Modifiers modifiers;

  friend bool operator==(const EffectList&, const EffectList&) = default;
};

struct Columns {
  Neutral<Column<Id>> id;
  Neutral<KindColumn> kind;
  Neutral<Column<Hp>> hp;  ///< 0 for a monster that waits to return.
  Neutral<Column<Hp>> max_hp;
  Neutral<Column<Team>> team;
  Neutral<PositionColumn> pos;
  FlagColumn flags;
  Neutral<OptionalColumn<int32>> respawn_ticks;
  ResistColumn resist;
  OptionalColumn<Hp> floor;
  Neutral<OptionalColumn<float>> score;
  Neutral<OptionalColumn<Home>> home;
  OptionalColumn<bool> ledger;
  OptionalColumn<Hp> shield;
  Neutral<GrantedColumn> granted{{&flags}};
  Neutral<CreditColumn> credit;
  OptionalColumn<int32> armor;
  Neutral<OptionalColumn<float>> speed;
  Neutral<DataColumn> data;
  Neutral<WalkColumn> go{WalkColumn(&pos)};
  Neutral<MotionColumn> motion{{&pos}};

  // These two are no fields.
  OptionalColumn<EffectList> effects;
  OptionalColumn<bool> has_rules;  ///< Whether a hit on it may do more than subtract.

  int32 size() const { return id.Num(); }
  Row row(Slot slot) const { return {id[slot], hp[slot], max_hp[slot]}; }
};

/// Calls visit(column, field) for each field of `m`. Spawning, updating, reading and removing a
/// monster all go by this list, and so do views, digests and snapshots.
template <typename T>
constexpr void for_each_column(Is<Columns> auto& columns, T& m, auto visit) {
  visit(columns.id, m.id);
  visit(columns.kind, m.kind);
  visit(columns.hp, m.hp);
  visit(columns.max_hp, m.max_hp);
  visit(columns.team, m.team);
  visit(columns.pos, m.pos);
  visit(columns.flags, m.flags);
  visit(columns.floor, m.floor);
  visit(columns.score, m.score);
  visit(columns.armor, m.armor);
  visit(columns.speed, m.speed);
  visit(columns.data, m.data);
  if constexpr (!Is<T, ViewRow>) {
    visit(columns.respawn_ticks, m.respawn_ticks);
    visit(columns.resist, m.resist);
    visit(columns.home, m.home);
    visit(columns.ledger, m.ledger);
  }
  if constexpr (!Is<T, NewMonster, MonsterUpdate>) {
    visit(columns.shield, m.shield);
    visit(columns.granted, m.granted);
    visit(columns.motion, m.motion);
  }
  if constexpr (Is<T, Monster, Columns>) {
    visit(columns.credit, m.credit);
    visit(columns.go, m.go);
  }
}

/// `others` is how many members of T the rules deal with: orders, effects, and the likes of
/// `reset`.
template <typename T>
constexpr bool has_its_columns(std::size_t others = 0) {
  detail::Unconstructed<Columns> columns;
  detail::Unconstructed<T> m;
  for_each_column(columns.value, m.value, [&](auto& /*column*/, auto& /*field*/) { ++others; });
  return others == outline_of<T>.size;
}
static_assert(has_its_columns<Monster>() && has_its_columns<NewMonster>(1) &&
                  has_its_columns<MonsterUpdate>(5) && has_its_columns<ViewRow>(1),
              "every field of a monster needs its column in for_each_column");

}  // namespace lasthit
