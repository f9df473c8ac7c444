// The rules of the game. Every change enters through apply, which takes a command that has been
// admitted (see admission.hpp), cannot fail, and depends on nothing but the world and the command.
#pragma once

#include <lasthit/proto/messages.hpp>

#include "server/world/death_log.hpp"
#include "server/world/effects.hpp"
#include "server/world/roster.hpp"
#include "server/world/writer_ledger.hpp"

namespace lasthit {

class World {
 public:
  explicit World(int32 k) : roster_(k) {}

  SpawnResult apply(const Spawn& command);
  RemoveResult apply(const Despawn& command);
  UpdateResult apply(const Update& command);
  MoveResult apply(const Move& command);
  DamageResult apply(const Damage& command);
  HealResult apply(const Heal& command);
  AddEffectResult apply(const AddEffect& command);
  RemoveResult apply(const RemoveEffect& command);
  TickResult apply(const Step& command);
  void apply(const Once& once) { writers_.record(once); }
  /// False if all 32 bits are taken.
  bool declare_flag(const FString& name) { return roster_.declare_flag(name); }
  /// Runs ticks until it is this one.
  void run_to(Tick tick);

  // These rebuild a saved world in an empty one, in this order.
  void restore(Tick tick, Id highest_id, uint64 forgotten_deaths);
  void restore(const NewMonster& monster, std::optional<Tick> returns_at);
  void restore(const Affliction& affliction) { effects_.append(affliction); }
  void restore(const Death& death) { deaths_.append(death); }

  /// The pulses and returns that ticks have run in this process.
  uint64 tick_work() const { return tick_work_; }
  Tick tick() const { return tick_; }
  uint64 last_death() const { return deaths_.last(); }
  const Roster& roster() const { return roster_; }
  const Effects& effects() const { return effects_; }
  const DeathLog& deaths() const { return deaths_; }
  const WriterLedger& writers() const { return writers_; }
  /// For a monster that waits.
  Tick return_tick(Id id) const { return waiting_[id].tick; }
  int32 waiting_count() const { return waiting_.Num(); }
  int32 living_count() const { return roster_.size() - waiting_.Num(); }

 private:
  /// These two return the HP that really changed. After a strike, slots may have moved.
  inline Hp strike(Slot slot, Hp amount, const Source& source);
  inline Hp mend(Slot slot, Hp amount);
  void kill(Slot slot, Source source, Hp overkill);
  void wait_until(Slot slot, Tick tick);
  void run_tick();

  Tick tick_ = 0;
  uint64 tick_work_ = 0;
  Roster roster_;
  Effects effects_;
  DeathLog deaths_;
  WriterLedger writers_;
  Calendar<Id> returns_;
  TMap<Id, Appointment> waiting_;
};

}  // namespace lasthit
