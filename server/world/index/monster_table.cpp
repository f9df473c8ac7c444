#include "server/world/index/monster_table.hpp"

namespace lasthit {

Monster MonsterTable::monster(Slot slot) const {
  Monster whole;
  for_each_column(columns_, whole, [slot](auto& column, auto& field) { field = column.get(slot); });
  if (!whole.motion->is_moving()) whole.motion.reset();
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
  changes_.note(slot, Change::Replace);
  mark_rules(slot);
  set_hp(slot, hp > 0 ? hp : columns_.max_hp[slot]);
}

void MonsterTable::remove(Slot slot) {
  const Id id = columns_.id[slot];
  set_hp(slot, 0);
  for (const Slot changed : {slot, size() - 1}) changes_.note(changed, Change::Replace);
  ranking_.slot_removed(slot);
  grid_.slot_removed(slot);
  id_order_.remove(id);
  slots_.set(columns_.id.Last(), slot);
  slots_.remove(id);
  const auto take_out = [slot, last = size() - 1](auto& column, auto&... /*same*/) {
    column.remove(slot, last);
  };
  for_each_column(columns_, columns_, take_out);
  take_out(columns_.effects);
  take_out(columns_.has_rules);
}

void MonsterTable::mark_rules(Slot slot) {
  const Modifiers modifiers = columns_.effects.get(slot).modifiers;
  bool any = modifiers.resists || modifiers.armor != 0;
  for_each_column(columns_, columns_,
                  [&](auto& column, auto& /*same*/) { any |= column.may_change_hits(slot); });
  columns_.has_rules.set(slot, any);
}

void MonsterTable::set_defences(Slot slot, Hp shield, FlagBits granted,
                                const Modifiers& modifiers) {
  set_shield(slot, shield);
  columns_.flags.set_parts(slot, {columns_.flags.parts(slot).own, granted});
  change_effects(slot).modifiers = modifiers;
  mark_rules(slot);
}

void MonsterTable::update(Slot slot, const MonsterUpdate& update) {
  const Hp hp_before = columns_.hp[slot];
  if (update.pos) set_pos(slot, *update.pos);
  if (update.unset) columns_.data.unset(slot, *update.unset);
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
  mark_rules(slot);
  const Hp hp = std::exchange(columns_.hp[slot], hp_before);
  set_hp(slot, hp_before == 0 ? 0 : std::min(hp, columns_.max_hp[slot]));
}

void MonsterTable::set_pos(Slot slot, Position pos) {
  changes_.note(slot, Change::Jump);
  grid_.slot_moved(slot, pos);
  columns_.pos.set(slot, pos);
}

void MonsterTable::set_motion(Slot slot, const Motion& leg, Footing footing) {
  changes_.note(slot, Change::Turn);
  columns_.pos.set_motion(slot, leg, footing);
  if (!leg.is_moving()) grid_.slot_moved(slot, columns_.pos.get(slot));
}

void MonsterTable::advance(Tick now) {
  columns_.pos.advance(now);
  if (columns_.pos.moving_count() > 0) changes_.note_steps();
}

}  // namespace lasthit
