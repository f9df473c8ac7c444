#include "server/world/roster.hpp"

namespace lasthit {

Monster Roster::monster(Slot slot) const {
  return {.id = columns_.id[slot],
          .kind = kinds_.name(columns_.kind[slot]),
          .hp = columns_.hp[slot],
          .max_hp = columns_.max_hp[slot],
          .team = columns_.team[slot],
          .pos = columns_.pos(slot),
          .flags = flags_.names_of(columns_.flags[slot]),
          .respawn_ticks = columns_.respawn_ticks[slot]};
}

void Roster::add(const NewMonster& monster) {
  const Id id = monster.id.value();
  const Slot slot = columns_.add({.id = id,
                                  .max_hp = monster.max_hp,
                                  .kind = kinds_.hold(monster.kind),
                                  .team = monster.team,
                                  .flags = flags_.bits_of(monster.flags),
                                  .pos = monster.pos,
                                  .respawn_ticks = monster.respawn_ticks});
  slots_.Add(id, slot);
  id_order_.add(id);
  note_id(id);
  ranking_.slot_added();
  grid_.slot_added(slot);
  set_hp(slot, monster.hp.value_or(monster.max_hp));
}

void Roster::remove(Slot slot) {
  const Id id = columns_.id[slot];
  set_hp(slot, 0);
  ranking_.slot_removed(slot);
  grid_.slot_removed(slot);
  id_order_.remove(id);
  kinds_.release(columns_.kind[slot]);
  slots_[columns_.id.Last()] = slot;
  slots_.Remove(id);
  columns_.remove(slot);
}

void Roster::update(Slot slot, const MonsterUpdate& update) {
  if (update.kind) {
    kinds_.release(columns_.kind[slot]);
    columns_.kind[slot] = kinds_.hold(*update.kind);
  }
  if (update.max_hp) columns_.max_hp[slot] = *update.max_hp;
  if (update.team) columns_.team[slot] = *update.team;
  if (update.pos) set_pos(slot, *update.pos);
  if (update.flags) columns_.flags[slot] = flags_.bits_of(*update.flags);
  if (update.add_flags) columns_.flags[slot] |= flags_.bits_of(*update.add_flags);
  if (update.remove_flags) columns_.flags[slot] &= ~flags_.bits_of(*update.remove_flags);
  if (update.respawn_ticks) columns_.respawn_ticks[slot] = *update.respawn_ticks;
  const Hp hp = columns_.hp[slot];
  set_hp(slot, hp == 0 ? 0 : std::min(update.hp.value_or(hp), columns_.max_hp[slot]));
}

void Roster::set_pos(Slot slot, Position pos) {
  ++revision_;
  grid_.slot_moved(slot, pos);
  columns_.x[slot] = pos.x;
  columns_.y[slot] = pos.y;
  columns_.z[slot] = pos.z;
}

}  // namespace lasthit
