// The running effects, found by their monster and by the ticks on which they pulse and end. It
// keeps each monster's `shield`, `granted` and Modifiers in step, and leaves what a pulse does to
// the world.
//
// A monster's effects form a ring, oldest first. A few are simply walked. Past that, the monster
// gets an EffectIndex, and loses it again when most of them are gone.
#pragma once

#include <ranges>

#include "server/world/index/monster_table.hpp"
#include "server/world/rules/effect_index.hpp"
#include "server/world/rules/movement.hpp"

namespace lasthit {

/// An effect, with the monster that it is on.
struct MonsterEffect {
  Id monster = 0;
  ActiveEffect effect;
};

/// One hit, heal or pulse, before it meets its target.
struct Blow {
  Hp amount = 0;
  std::optional<ShareOf> of;
  DamageType type;
  Source source;
  int32 stacks = 1;
  const FString* effect = nullptr;  ///< The name of the one that pulses.
  bool pure = false;                ///< It passes resistances, armour and shields.
};

/// A pulse of an effect that has `on_pulse`.
struct ScriptPulse {
  Id id = 0;
  Source source;
  FString effect;
  std::string function;
  uint64 age = 0;  ///< Tells the effect from a later one of that name.
  bool is_last = false;
  uint64 next_event = 0;  ///< It came before the event with this number.
};

/// What the effect is when it is new on a monster.
ActiveEffect started(const Effect& effect, Source source, Tick now);

class Effects {
 public:
  /// A monster's effects must be removed before the monster is.
  Effects(MonsterTable& monsters, EventLog& events, Movement& movement)
      : monsters_(&monsters), events_(&events), movement_(&movement) {}

  int32 size() const { return entries_.Num(); }
  int32 count_on(Slot slot) const { return list_of(slot).count; }
  bool has(Slot slot, const FString& name, Source source) const {
    return find(slot, names_.find_family(name), rank_of(source)) != INDEX_NONE;
  }
  /// Whether the effect that pulsed is still there.
  bool has(Slot slot, const ScriptPulse& pulse) const;
  /// These four give the oldest first.
  TArray<EffectSummary> summaries(Slot slot) const;
  TArray<ActiveEffect> on(Slot slot) const;
  TArray<uint64> ages(Slot slot) const;
  auto all() const {
    return std::views::transform(by_age(), [this](Due due) {
      return MonsterEffect{entries_[due.number].monster, listed(due.number)};
    });
  }
  ResistSum resistance(Slot slot, const DamageType& type) const {
    return list_of(slot).modifiers.resists ? sum_resistances(slot, type) : ResistSum();
  }

  /// Adds it to each monster, or renews the one with the same name and source.
  void add(std::span<const Slot> slots, const ActiveEffect& effect, bool restart, Renewal renew);
  /// Puts one back, with its age. A monster's must come oldest first.
  void restore(Slot slot, const ActiveEffect& effect, uint64 age);
  /// For one that is there, and has pulses.
  void set_next_pulse(Slot slot, const FString& name, Source source, Tick tick);
  /// From this source, or from every one. Returns how many ended.
  int32 remove(Slot slot, const FString& name, Source source);
  void remove_all(Slot slot);
  /// Removes all but the permanent ones. With a tick, the monster waits to respawn in that, and
  /// they rest until then.
  void strip(Slot slot, std::optional<Tick> returns_at = {});
  /// Call it after the monster has respawned.
  void wake(Slot slot) {
    if (count_on(slot) > 0) update_defences(slot, 0);
  }
  /// Returns how much of the amount the monster's shields take. Those that are used up end.
  Hp absorb(Slot slot, const DamageType& type, Hp amount) {
    return monsters_->columns().shield.get(slot) > 0 ? spend_shields(slot, type, amount) : 0;
  }

  /// How many ticks have something due, and the first of those or else `limit`.
  int32 busy_ticks() const { return schedules_[NextPulse].size() + schedules_[End].size(); }
  Tick next_busy_tick(Tick limit) const {
    return schedules_[End].next_due(schedules_[NextPulse].next_due(limit));
  }

  /// Calls land(slot, blow, heals) for each effect that is due to pulse, oldest first. That may end
  /// effects, even the one that pulses, and one that has ended or rests does not pulse afterwards.
  void pulse(Tick now, auto land) {
    const auto is_due = [&](Due due) {
      return entries_.IsAllocated(due.number) && entries_[due.number].dose.next == now;
    };
    script_pulses_.Reset();
    for (const Due due : take_due(NextPulse, now)) {
      if (!is_due(due)) continue;
      const Entry& entry = entries_[due.number];
      const EffectTraits& traits = traits_of(entry);
      if (traits.on_pulse) {
        script_pulses_.Add({entry.monster, entry.source(), names_.name(entry.name),
                            *traits.on_pulse, entry.age,
                            entry.dose.times == 1 || entry.dose.ends == now, events_->end()});
      } else {
        land(monsters_->find(entry.monster),
             Blow{traits.heal ? *traits.heal : *traits.damage, traits.of, traits.type,
                  entry.source(), entry.dose.stacks, &names_.name(entry.name)},
             traits.heal.has_value());
      }
      if (is_due(due)) count_pulse(due.number, now);
    }
  }
  /// Those of the last tick that land nothing, and are for a script.
  const TArray<ScriptPulse>& script_pulses() const { return script_pulses_; }
  /// Ends those whose time is up, oldest first, and returns how many they were.
  int32 expire(Tick now);

 private:
  enum Timer : uint8 { NextPulse, End };

  struct Entry {
    Source source() const { return source_rank > 0 ? Source(source_rank - 1) : Source(); }

    Dose dose;
    Id monster = 0;
    uint64 source_rank = 0;
    uint64 age = 0;  ///< Rises with each effect that is added.
    int32 name = 0;
    int32 older = 0;
    int32 newer = 0;
    std::array<int32, 2> places{INDEX_NONE, INDEX_NONE};  ///< In each timer's schedule.
  };
  struct Due {
    uint64 age = 0;
    int32 number = 0;

    friend bool operator<(Due a, Due b) { return a.age < b.age; }
  };

  EffectList list_of(Slot slot) const { return monsters_->columns().effects.get(slot); }
  const EffectTraits& traits_of(const Entry& entry) const { return traits_[entry.dose.traits]; }
  /// Calls visit(number, entry) for each of a monster's effects, oldest first.
  void walk(Slot slot, auto visit) const;
  TArray<Due> by_age() const;
  ActiveEffect listed(int32 number) const;
  int32 find(Slot slot, int32 family, uint64 source_rank) const;
  ResistSum sum_resistances(Slot slot, const DamageType& type) const;
  int32 shield_for(Slot slot, const DamageType& type) const;
  Hp spend_shields(Slot slot, const DamageType& type, Hp amount);

  int32 link(Slot slot, int32 name, uint64 source_rank);
  void set_dose(Slot slot, int32 number, const Dose& dose);
  void erase(Slot slot, int32 number);
  void release(int32 number);
  void end(int32 number);
  void build_index(Slot slot);
  void update_defences(Slot slot, Hp more_shield);

  /// A tick of 0 is no timer.
  void move_timer(int32 number, Timer timer, Tick from, Tick to);
  TArray<Due> take_due(Timer timer, Tick now);
  void count_pulse(int32 number, Tick now);

  MonsterTable* monsters_;
  EventLog* events_;
  Movement* movement_;
  TSparseArray<Entry> entries_;
  InternTable<EffectTraits> traits_;
  SpellingTable<int32> names_;
  TSparseArray<std::unique_ptr<EffectIndex>> indexes_;
  std::array<TickSchedule<Due>, 2> schedules_;
  uint64 added_ = 0;
  TArray<ScriptPulse> script_pulses_;
};

}  // namespace lasthit
