// The stored fields of each struct, in their stored order, and the ranges that a reader insists
// on. This is format 1: a change here needs a new format version and a way to read the old one.
#pragma once

#include <cmath>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/messages.hpp>

#include "server/world/effects.hpp"

namespace lasthit {

/// A monster in a snapshot.
struct SavedMonster {
  NewMonster monster;
  std::optional<Tick> returns_at;  ///< If it waits.
};

struct DeclareFlags {
  FlagNames names;
};

template <typename T, typename... Types>
concept Stored = (std::same_as<std::remove_const_t<T>, Types> || ...);

inline bool is_hp(std::optional<Hp> hp) { return !hp || (*hp >= 1 && *hp <= limits::hp); }
inline bool is_amount(std::optional<Hp> amount) { return amount <= limits::hp; }

void layout(Stored<Position> auto& v, auto& archive) {
  archive.all(v.x, v.y, v.z);
  for (const float part : {v.x, v.y, v.z}) archive.require(std::abs(part) <= limits::coordinate);
}
void layout(Stored<NewMonster> auto& v, auto& archive) {
  archive.all(v.id, v.kind, v.hp, v.max_hp, v.team, v.pos, v.flags, v.respawn_ticks);
  archive.require(v.id && *v.id <= limits::id && is_hp(v.hp) && is_hp(v.max_hp) &&
                  v.hp <= v.max_hp);
}
void layout(Stored<MonsterUpdate> auto& v, auto& archive) {
  archive.all(v.id, v.kind, v.hp, v.max_hp, v.team, v.pos, v.flags, v.add_flags, v.remove_flags,
              v.respawn_ticks);
  archive.require(is_hp(v.hp) && is_hp(v.max_hp));
}
void layout(Stored<Placement> auto& v, auto& archive) { archive.all(v.id, v.pos); }
void layout(Stored<Hit> auto& v, auto& archive) {
  archive.all(v.id, v.amount, v.source);
  archive.require(is_amount(v.amount));
}
void layout(Stored<Effect, ActiveEffect> auto& v, auto& archive) {
  archive.all(v.name, v.damage, v.heal, v.every_ticks, v.times);
  if constexpr (requires { v.restart; }) {
    archive.all(v.restart);
  } else {
    archive.all(v.source, v.next);
  }
  archive.require(v.damage.has_value() != v.heal.has_value() && is_amount(v.damage) &&
                  is_amount(v.heal) && v.every_ticks > 0 && v.times != 0);
}
void layout(Stored<Once> auto& v, auto& archive) { archive.all(v.writer, v.n); }

// In the journal.

void layout(Stored<Step> auto& /*v*/, auto& /*archive*/) {}
void layout(Stored<Spawn, Update> auto& v, auto& archive) { archive.all(v.monsters); }
void layout(Stored<Despawn> auto& v, auto& archive) { archive.all(v.ids); }
void layout(Stored<Move> auto& v, auto& archive) { archive.all(v.moves); }
void layout(Stored<Damage, Heal> auto& v, auto& archive) { archive.all(v.hits, v.source); }
void layout(Stored<AddEffect> auto& v, auto& archive) { archive.all(v.ids, v.effect, v.source); }
void layout(Stored<RemoveEffect> auto& v, auto& archive) { archive.all(v.ids, v.name, v.source); }
void layout(Stored<DeclareFlags> auto& v, auto& archive) { archive.all(v.names); }

// In a snapshot.

void layout(Stored<SavedMonster> auto& v, auto& archive) { archive.all(v.monster, v.returns_at); }
void layout(Stored<Affliction> auto& v, auto& archive) { archive.all(v.monster, v.effect); }
void layout(Stored<Death> auto& v, auto& archive) {
  archive.all(v.tick, v.id, v.kind, v.team, v.pos, v.source, v.overkill);
}

}  // namespace lasthit
