// Format 1, which release 0.1 wrote. It has no tags: each struct is these members, in this order.
#pragma once

#include "server/engine/records.hpp"

namespace lasthit {

/// What came later is in no such file.
void read_format_1(auto& /*m*/, Decoder& /*in*/) { throw BadRecord(); }

inline void read_format_1(Position& m, Decoder& in) { in.all(m.x, m.y, m.z); }
inline void read_format_1(Placement& m, Decoder& in) { in.all(m.id, m.pos); }
inline void read_format_1(Hit& m, Decoder& in) { in.all(m.id, m.amount, m.source); }
inline void read_format_1(Once& m, Decoder& in) { in.all(m.writer, m.n); }
inline void read_format_1(NewMonster& m, Decoder& in) {
  in.all(m.id, m.kind, m.hp, m.max_hp, m.team, m.pos, m.flags, m.respawn_ticks);
}
inline void read_format_1(MonsterUpdate& m, Decoder& in) {
  in.all(m.id, m.kind, m.hp, m.max_hp, m.team, m.pos, m.flags, m.add_flags, m.remove_flags,
         m.respawn_ticks);
}
inline void read_format_1(Effect& m, Decoder& in) {
  in.all(m.name, m.damage, m.heal, m.every_ticks.emplace(), m.times, m.restart.emplace());
}

// In a journal.

void read_format_1(Is<Spawn, Update> auto& m, Decoder& in) { in.all(m.monsters); }
void read_format_1(Is<Damage, Heal> auto& m, Decoder& in) { in.all(m.hits, m.source); }
inline void read_format_1(Despawn& m, Decoder& in) { in.all(m.ids); }
inline void read_format_1(Move& m, Decoder& in) { in.all(m.moves); }
inline void read_format_1(AddEffect& m, Decoder& in) { in.all(m.ids, m.effect, m.source); }
inline void read_format_1(RemoveEffect& m, Decoder& in) { in.all(m.ids, m.name, m.source); }

// In a snapshot.

inline void read_format_1(SnapshotStart& m, Decoder& in) {
  in.all(m.highest_id, m.forgotten_deaths, m.flags);
}
inline void read_format_1(SavedMonster& saved, Decoder& in) {
  NewMonster m;
  in.all(m, saved.returns_at);
  Decoder::require(m.id.has_value());
  const Hp hp = saved.returns_at ? 0 : m.hp.value_or(m.max_hp);
  saved.monster = {*m.id,          MoveTemp(m.kind), hp, m.max_hp, m.team, m.pos, MoveTemp(m.flags),
                   m.respawn_ticks};
}
inline void read_format_1(MonsterEffect& placed, Decoder& in) {
  ActiveEffect& m = placed.effect;
  in.all(placed.monster, m.name, m.damage, m.heal, m.every_ticks, m.times, m.source, m.next);
}
inline void read_format_1(Death& m, Decoder& in) {
  in.all(m.tick, m.id, m.kind, m.team, m.pos, m.source, m.overkill);
}

}  // namespace lasthit
