// The rules of the game. Every change enters through apply, which takes a command that has been
// admitted by the engine, cannot fail, and depends on nothing but the world and the command.
#pragma once

#include <lasthit/proto/messages.hpp>

#include "server/world/query/query_registry.hpp"
#include "server/world/rules/death_log.hpp"
#include "server/world/rules/effects.hpp"
#include "server/world/rules/random.hpp"

namespace lasthit {

/// All that one blow did.
struct HitOutcome {
  Hp amount = 0;  ///< The HP that really moved.
  Hp hp = 0;      ///< What is left, which is 0 if it died.
  Hp absorbed = 0;
  bool immune = false;
  bool floored = false;
};

class World {
 public:
  explicit World(int32 k)
      : monsters_(k), effects_(monsters_, events_, movement_), queries_(monsters_) {}

  SpawnResult apply(const Spawn& command);
  RemoveResult apply(const Despawn& command);
  UpdateResult apply(const Update& command);
  MoveResult apply(const Move& command);
  DamageResult apply(const Damage& command);
  HealResult apply(const Heal& command);
  AddEffectResult apply(const AddEffect& command, Renewal renew = renewed);
  RemoveResult apply(const RemoveEffect& command);
  TickResult apply(const SetPath& command);
  RemovePathResult apply(const RemovePath& command);
  TickResult apply(const SetData& command);
  SetScriptResult apply(const SetScript& command);
  TickResult apply(const Step& command);
  /// The effect must be there.
  void delay_pulse(Id id, const FString& effect, Source source, int32 ticks) {
    effects_.set_next_pulse(monsters_.find(id), effect, source, tick_ + static_cast<Tick>(ticks));
  }
  /// While they are held, the logs of deaths and events drop nothing.
  void hold_logs(bool are_held) {
    deaths_.hold(are_held);
    events_.hold(are_held);
  }
  /// Each of them drops its oldest entries to keep to this.
  void limit_logs(int64 bytes) {
    deaths_.limit_to(bytes);
    events_.limit_to(bytes);
  }
  /// They are numbered on.
  void forget_deaths() { deaths_ = DeathLog(deaths_.last()); }
  /// False if all 32 bits are taken.
  bool declare_flag(const FString& name) { return monsters_.declare_flag(name); }
  /// Runs ticks until it is this one.
  void run_to(Tick tick);

  // These rebuild a saved world in an empty one, in this order. Paths and data are applied.
  void restore(Tick tick, Id highest_id, uint64 forgotten_deaths);
  void restore(const Monster& monster, std::optional<Tick> returns_at);
  void restore(const MonsterEffect& placed) {
    effects_.add(std::array{monsters_.find(placed.monster)}, placed.effect, false, renewed);
  }
  /// False if no walk can have been so.
  bool restore(const SavedWalk& saved) {
    return movement_.restore(monsters_.find(saved.monster), saved);
  }
  void restore(const Death& death) { deaths_.append(death); }

  /// A running total of what changes have cost, in units of about one hit. It leaves out what their
  /// size in a journal already tells.
  uint64 work() const { return work_; }
  /// A running total of the HP that blows have taken and given, and that shields have absorbed. It
  /// wraps at 2^63.
  uint64 hp_moved() const { return hp_moved_ & (~uint64{0} >> 1); }
  void set_hp_moved(uint64 total) { hp_moved_ = total; }
  Tick tick() const { return tick_; }
  uint64 last_death() const { return deaths_.last(); }
  const MonsterTable& monsters() const { return monsters_; }
  const Effects& effects() const { return effects_; }
  const Movement& movement() const { return movement_; }
  const DataTable& data() const { return data_; }
  /// Rises whenever that may have changed.
  uint64 data_revision() const { return data_revision_; }
  /// The world only keeps it.
  const std::string& script() const { return script_; }
  const RandomNumbers& random() const { return random_; }
  RandomNumbers& random() { return random_; }
  const DeathLog& deaths() const { return deaths_; }
  const EventLog& events() const { return events_; }
  /// For its readers, which change nothing of the world.
  EventLog& events() { return events_; }
  /// A cache, as the table's indexes are.
  QueryRegistry& queries() const { return queries_; }
  bool is_immune(Slot slot, const DamageType& type, bool pure) const;
  /// Whether one hit of this amount is sure to change nothing but its HP.
  bool only_wounds(Slot slot, Hp amount) const;
  /// For a monster that waits.
  Tick return_tick(Id id) const { return waiting_[id].tick; }
  int32 waiting_count() const { return waiting_.Num(); }
  int32 living_count() const { return monsters_.size() - waiting_.Num(); }

 private:
  friend class Undo;

  // The rules of a hit, in combat.cpp. After a strike, slots may have moved.
  inline HitOutcome strike(Slot slot, const Blow& blow);
  inline HitOutcome heal(Slot slot, const Blow& blow);
  inline ResistSum resistance(Slot slot, const DamageType& type) const;
  inline bool is_immune(Slot slot, const ResistSum& resist) const;
  inline HitOutcome take_hp(Slot slot, Hp amount, const Source& source);
  inline EventLog::Entry* log(EventKind kind, Slot slot, const Blow& blow);
  void pulse_effects();
  /// A short cut for `strike`. It declines a kill, and a monster that has rules.
  inline bool strike_plainly(Slot slot, Hp amount);

  void update(Slot slot, const MonsterUpdate& update);
  void reset(Slot slot, const MonsterUpdate& update);
  void kill(Slot slot, Source source, Hp overkill);
  void remove(Slot slot);
  void wait_until(Slot slot, Tick tick);
  void respawn(TArray<Id> ids);
  void bring_back(Id id);
  void set_tick(Tick tick);
  void run_tick();

  Tick tick_ = 0;
  uint64 work_ = 0;
  uint64 hp_moved_ = 0;
  MonsterTable monsters_;
  EventLog events_{tick_};
  Movement movement_{monsters_, events_};
  Effects effects_;
  DataTable data_;
  uint64 data_revision_ = 0;
  std::string script_;
  RandomNumbers random_;
  mutable QueryRegistry queries_;
  DeathLog deaths_;
  TickSchedule<Id> returns_;
  TMap<Id, SchedulePlace> waiting_;
};

}  // namespace lasthit
