// The monsters' fields, one array for each, so that a scan reads only what it needs. Slots move
// when a monster is removed: across a change, hold an id.
//
// Every kind of column has get(slot) and set(slot, value) in the field's type on the wire, and
// remove(slot, last), which gives the slot to the last monster. To set the slot past the end adds
// it.
#pragma once

#include "proto/schema/outline.hpp"
#include "server/world/flag_table.hpp"
#include "server/world/kind_table.hpp"

namespace lasthit {

using Slot = int32;

template <typename T>
struct Column : TArray<T> {
  T get(Slot slot) const { return (*this)[slot]; }
  void set(Slot slot, T value) {
    if (slot == this->Num()) {
      this->Add(value);
    } else {
      (*this)[slot] = value;
    }
  }
  void remove(Slot slot, Slot /*last*/) { this->RemoveAtSwap(slot); }
};

/// For a field that many games leave at zero. It ends at the last slot that was given another
/// value, so it takes no memory while no monster uses it.
template <typename T>
class OptionalColumn {
 public:
  T get(Slot slot) const { return slot < values_.Num() ? values_[slot] : T{}; }
  void set(Slot slot, T value) {
    if (slot >= values_.Num() && value == T{}) return;
    while (slot >= values_.Num()) values_.Emplace();
    values_[slot] = value;
  }
  void remove(Slot slot, Slot last) {
    set(slot, get(last));
    if (values_.Num() > last) values_.Pop();
  }

 private:
  TArray<T> values_;
};

struct PositionColumn {
  Column<float> x;
  Column<float> y;
  Column<float> z;

  Position get(Slot slot) const { return {x[slot], y[slot], z[slot]}; }
  void set(Slot slot, Position pos) {
    x.set(slot, pos.x);
    y.set(slot, pos.y);
    z.set(slot, pos.z);
  }
  void remove(Slot slot, Slot last) {
    for (Column<float>* axis : {&x, &y, &z}) axis->remove(slot, last);
  }
};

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

struct FlagColumn : Column<FlagBits> {
  FlagTable table;

  FlagNames get(Slot slot) const { return table.names_of((*this)[slot]); }
  void set(Slot slot, const FlagNames& names) { Column::set(slot, table.bits_of(names)); }
};

struct Columns {
  Column<Id> id;
  KindColumn kind;
  Column<Hp> hp;  ///< 0 for a monster that waits to return.
  Column<Hp> max_hp;
  Column<Team> team;
  PositionColumn pos;
  FlagColumn flags;
  OptionalColumn<int32> respawn_ticks;

  int32 size() const { return id.Num(); }
  Row row(Slot slot) const { return {id[slot], hp[slot], max_hp[slot]}; }
};

/// Calls visit(column, field) for each column, with the field of the same name in `m`. Spawning,
/// updating, reading and removing a monster all go by this list, and so digests and snapshots do.
constexpr void for_each_column(Is<Columns> auto& columns, auto& m, auto visit) {
  visit(columns.id, m.id);
  visit(columns.kind, m.kind);
  visit(columns.hp, m.hp);
  visit(columns.max_hp, m.max_hp);
  visit(columns.team, m.team);
  visit(columns.pos, m.pos);
  visit(columns.flags, m.flags);
  visit(columns.respawn_ticks, m.respawn_ticks);
}

static_assert(
    [] {
      detail::Unconstructed<Columns> any;
      std::size_t count = 0;
      for_each_column(any.value, any.value, [&](auto& /*column*/, auto& /*field*/) { ++count; });
      return count;
    }() == member_count<Monster>(),
    "every field of a monster needs a column in for_each_column");

}  // namespace lasthit
