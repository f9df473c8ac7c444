// The rules of the game. Every change enters through apply, which takes a command that has been
// admitted (see admission.hpp), cannot fail, and depends on nothing but the world and the command.
#pragma once

#include <lasthit/proto/messages.hpp>

#include "server/world/calendar.hpp"
#include "server/world/roster.hpp"

namespace lasthit {

class World {
 public:
  explicit World(int32 k) : roster_(k) {}

  SpawnResult apply(const Spawn& command);
  RemoveResult apply(const Despawn& command);
  DamageResult apply(const Damage& command);
  HealResult apply(const Heal& command);
  TickResult apply(const Step& command);

  Tick tick() const { return tick_; }
  uint64 last_death() const { return last_death_; }
  const Roster& roster() const { return roster_; }
  int32 waiting_count() const { return waiting_.Num(); }
  int32 living_count() const { return roster_.size() - waiting_.Num(); }

 private:
  /// These two return the monster as it is afterwards. After a strike, slots may have moved.
  Target strike(Slot slot, Hp amount);
  Target mend(Slot slot, Hp amount);
  void kill(Slot slot);
  void run_tick();

  Tick tick_ = 0;
  uint64 last_death_ = 0;
  Roster roster_;
  Calendar<Id> returns_;
  TMap<Id, Appointment> waiting_;
};

}  // namespace lasthit
