// The monsters' fields, one dense array for each, so that a scan reads only what it needs.
// Slots move when a monster is removed: across a change, hold an id.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

using Slot = int32;
using KindId = uint16;
using FlagBits = uint32;

/// One monster across the columns.
struct MonsterRecord {
  Id id = 0;
  Hp hp = 0;
  Hp max_hp = 0;
  KindId kind = 0;
  Team team = 0;
  FlagBits flags = 0;
  Position pos;
  int32 respawn_ticks = 0;
};

struct Columns {
  TArray<Id> id;
  TArray<Hp> hp;  ///< 0 for a monster that waits to return.
  TArray<Hp> max_hp;
  TArray<KindId> kind;
  TArray<Team> team;
  TArray<FlagBits> flags;
  TArray<float> x;
  TArray<float> y;
  TArray<float> z;
  TArray<int32> respawn_ticks;

  int32 size() const { return id.Num(); }
  Row row(Slot slot) const { return {id[slot], hp[slot], max_hp[slot]}; }
  Position pos(Slot slot) const { return {x[slot], y[slot], z[slot]}; }

  Slot add(const MonsterRecord& monster) {
    hp.Add(monster.hp);
    max_hp.Add(monster.max_hp);
    kind.Add(monster.kind);
    team.Add(monster.team);
    flags.Add(monster.flags);
    x.Add(monster.pos.x);
    y.Add(monster.pos.y);
    z.Add(monster.pos.z);
    respawn_ticks.Add(monster.respawn_ticks);
    return id.Add(monster.id);
  }
  /// The last monster takes the slot.
  void remove(Slot slot) {
    [slot](auto&... column) { (column.RemoveAtSwap(slot), ...); }(id, hp, max_hp, kind, team, flags,
                                                                  x, y, z, respawn_ticks);
  }
};

}  // namespace lasthit
