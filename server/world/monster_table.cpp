#include "server/world/monster_table.hpp"

namespace lasthit {

Monster MonsterTable::monster(Slot slot) const {
  Monster whole;
  for_each_column(columns_, whole, [slot](auto& column, auto& field) { field = column.get(slot); });
  whole.granted = flags().names_of(columns_.flags.parts(slot).granted);
  return whole;
}

void MonsterTable::index_new(Slot slot) {
  const Id id = columns_.id[slot];
  const Hp hp = std::exchange(columns_.hp[slot], 0);
  slots_.add(id, slot);
  id_order_.add(id);
  note_id(id);
  ranking_.slot_added();
  grid_.slot_added(slot);
  set_hp(slot, hp > 0 ? hp : columns_.max_hp[slot]);
}

void MonsterTable::remove(Slot slot) {
  const Id id = columns_.id[slot];
  set_hp(slot, 0);
  changes_.note(size() - 1);
  ranking_.slot_removed(slot);
  grid_.slot_removed(slot);
  id_order_.remove(id);
  slots_.set(columns_.id.Last(), slot);
  slots_.remove(id);
  for_each_column(columns_, columns_, [slot, last = size() - 1](auto& column, auto& /*same*/) {
    column.remove(slot, last);
  });
}

void MonsterTable::update(Slot slot, const MonsterUpdate& update) {
  const Hp hp_before = columns_.hp[slot];
  if (update.pos) grid_.slot_moved(slot, *update.pos);
  for_each_column(columns_, update, [slot]<typename V>(auto& column, const V& field) {
    if constexpr (Optional<V>) {
      if (field) column.set(slot, *field);
    }
  });
  FlagColumn::Parts bits = columns_.flags.parts(slot);
  if (update.add_flags) bits.own |= flags().bits_of(*update.add_flags);
  if (update.remove_flags) bits.own &= ~flags().bits_of(*update.remove_flags);
  columns_.flags.set_parts(slot, bits);
  if (update.ledger == false) take_credit(slot);
  const Hp hp = std::exchange(columns_.hp[slot], hp_before);
  set_hp(slot, hp_before == 0 ? 0 : std::min(hp, columns_.max_hp[slot]));
}

void MonsterTable::set_pos(Slot slot, Position pos) {
  changes_.note_move(slot);
  grid_.slot_moved(slot, pos);
  columns_.pos.set(slot, pos);
}

}  // namespace lasthit
