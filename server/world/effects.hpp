// The running effects, found by their monster and by the tick of their next pulse. It decides who
// pulses when, and leaves what a pulse does to the world. A monster's effects are sorted by the
// hash of their name and by their source, so finding one among a thousand takes ten steps.
#pragma once

#include "server/world/tick_schedule.hpp"

namespace lasthit {

/// An effect, with the monster that it is on.
struct MonsterEffect {
  Id monster = 0;
  ActiveEffect effect;
};

struct Pulse {
  Id monster = 0;
  Hp amount = 0;
  bool heals = false;
  Source source;
};

class Effects {
 public:
  int32 size() const { return entries_.Num(); }
  int32 count_on(Id monster) const { return keys_on(monster).Num(); }
  bool has(Id monster, const FString& name, Source source) const {
    return find(monster, name, source) != INDEX_NONE;
  }
  /// These two give the oldest first.
  TArray<ActiveEffect> on(Id monster) const;
  TArray<const MonsterEffect*> all() const;

  /// Adds the effect, or renews the one with the same name and source.
  void add(Id monster, const Effect& effect, Source source, Tick now);
  /// Adds a new effect with its next pulse already set.
  void append(MonsterEffect placed);
  /// From this source, or from every one. Returns how many ended.
  int32 remove(Id monster, const FString& name, Source source);
  void remove_all(Id monster);

  const auto& schedule() const { return schedule_; }

  /// Calls apply(pulse) for each effect that is due, oldest first. It may remove effects, and one
  /// that it removes does not pulse afterwards.
  void pulse(Tick now, auto apply) {
    for (const Due due : take_due(now)) {
      if (entries_.IsAllocated(due.index)) apply(use_pulse(due.index, now));
    }
  }

 private:
  struct Entry : MonsterEffect {
    uint64 age_rank = 0;
    int32 schedule_index = INDEX_NONE;  ///< None between take_due and its pulse.
  };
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

  static Key key_of(const FString& name, Source source);
  const TArray<Key>& keys_on(Id monster) const;
  int32 find(Id monster, const FString& name, Source source) const;
  int32 remove_between(Id monster, Key first, Key last, auto condition);
  void reschedule(int32 index, Tick next);
  void unschedule(Entry& entry);
  TArray<Due> take_due(Tick now);
  Pulse use_pulse(int32 index, Tick now);

  TSparseArray<Entry> entries_;
  TMap<Id, TArray<Key>> by_monster_;
  TickSchedule<Due> schedule_;
  uint64 added_ = 0;
};

}  // namespace lasthit
