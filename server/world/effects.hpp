// The running effects, found by their monster and by the ticks on which they pulse and end. It
// keeps each monster's `shield` and `granted` in step, and leaves what a pulse does to the world. A
// monster's effects are sorted by the hash of their name and by their source, so finding one among
// a thousand takes ten steps.
#pragma once

#include <ranges>

#include "server/world/event_log.hpp"
#include "server/world/modifiers.hpp"
#include "server/world/monster_table.hpp"
#include "server/world/renewal.hpp"
#include "server/world/tick_schedule.hpp"

namespace lasthit {

/// An effect, with the monster that it is on.
struct MonsterEffect {
  Id monster = 0;
  ActiveEffect effect;
};

class Effects {
 public:
  /// A monster's effects must be removed before the monster is.
  Effects(MonsterTable& monsters, EventLog& events) : monsters_(&monsters), events_(&events) {}

  int32 size() const { return entries_.Num(); }
  int32 count_on(Id monster) const { return keys_on(monster).Num(); }
  bool has(Id monster, const FString& name, Source source) const {
    return find(monster, name, source) != INDEX_NONE;
  }
  /// These two give the oldest first.
  TArray<ActiveEffect> on(Id monster) const;
  auto all() const {
    return std::views::transform(indexes_by_age(), [this](int32 index) { return current(index); });
  }
  bool any_resists() const { return resisting_ > 0; }
  ResistSum resistance(Slot slot, const DamageType& type) const {
    if (!any_resists()) return {};
    const Modifiers* modifiers = modifiers_.Find(monsters_->columns().id[slot]);
    return modifiers != nullptr ? modifiers->resistance_to(type) : ResistSum();
  }

  /// What the effect is when it is new on a monster.
  ActiveEffect started(const Effect& effect, Source source, Tick now) const;
  /// Adds a started effect, or renews the one with the same name and source.
  void add(Id monster, ActiveEffect effect, bool restart, Renewal renew);
  /// Adds one that the monster does not have.
  void append(MonsterEffect placed);
  /// From this source, or from every one. Returns how many ended.
  int32 remove(Id monster, const FString& name, Source source);
  void remove_all(Id monster);
  /// Returns how much of the amount the monster's shields take. Those that are used up end.
  Hp absorb(Slot slot, const DamageType& type, Hp amount) {
    return monsters_->columns().shield.get(slot) > 0 ? spend_shields(slot, type, amount) : 0;
  }

  /// How many ticks have something due, and the first of those or else `limit`.
  int32 busy_ticks() const { return schedules_[NextPulse].size() + schedules_[End].size(); }
  Tick next_busy_tick(Tick limit) const {
    return schedules_[End].next_due(schedules_[NextPulse].next_due(limit));
  }

  /// Calls land(placed) for each effect that is due to pulse, oldest first. That may end effects,
  /// even `placed` itself, and one that has ended does not pulse afterwards.
  void pulse(Tick now, auto land) {
    for (const Due due : take_due(NextPulse, now)) {
      if (entries_.IsAllocated(due.index)) land(std::as_const(entries_[due.index]));
      if (entries_.IsAllocated(due.index)) count_pulse(due.index, now);
    }
  }
  /// Ends those whose time is up, oldest first, and returns how many they were.
  int32 expire(Tick now);

 private:
  enum Timer : uint8 { NextPulse, End };

  struct Bookkeeping {
    uint64 age_rank = 0;
    std::array<SchedulePlace, 2> places;  ///< By timer. None once it is due.
  };
  struct Entry : Bookkeeping, MonsterEffect {};
  struct Due {
    uint64 age_rank = 0;
    int32 index = 0;

    friend bool operator<(Due a, Due b) { return a.age_rank < b.age_rank; }
  };

  struct Key {
    uint32 name_hash = 0;
    int32 index = 0;
    uint64 source_rank = 0;  ///< 0 for none, and otherwise one above the source.

    friend bool operator<(Key a, Key b) {
      return std::tie(a.name_hash, a.source_rank) < std::tie(b.name_hash, b.source_rank);
    }
  };

  TArray<int32> indexes_by_age() const;
  /// With what is left of its shield.
  MonsterEffect current(int32 index) const;
  Shield shield_of(int32 index) const;
  static Key key_of(const FString& name, Source source);
  const TArray<Key>& keys_on(Id monster) const;
  int32 find(Id monster, const FString& name, Source source) const;
  int32 remove_between(Id monster, Key first, Key last, auto condition);
  Hp spend_shields(Slot slot, const DamageType& type, Hp amount);
  void end(int32 index);
  void discard(int32 index);
  void count_modifiers(int32 index, int32 sign);
  void start_timers(int32 index);
  /// A tick of 0 stops the timer.
  void set_timer(int32 index, Timer timer, Tick tick);
  TArray<Due> take_due(Timer timer, Tick now);
  void count_pulse(int32 index, Tick now);

  MonsterTable* monsters_;
  EventLog* events_;
  TSparseArray<Entry> entries_;
  TMap<Id, TArray<Key>> by_monster_;
  TMap<Id, Modifiers> modifiers_;  ///< None is empty.
  int32 resisting_ = 0;            ///< The effects that have a `resist`.
  std::array<TickSchedule<Due>, 2> schedules_;
  uint64 added_ = 0;
};

}  // namespace lasthit
