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
  highest_id_ = std::max(highest_id_, id);
  ranking_.slot_added();
  set_hp(slot, monster.hp.value_or(monster.max_hp));
}

void Roster::remove(Slot slot) {
  const Id id = columns_.id[slot];
  set_hp(slot, 0);
  ranking_.slot_removed(slot);
  id_order_.remove(id);
  kinds_.release(columns_.kind[slot]);
  slots_[columns_.id.Last()] = slot;
  slots_.Remove(id);
  columns_.remove(slot);
}

}  // namespace lasthit
