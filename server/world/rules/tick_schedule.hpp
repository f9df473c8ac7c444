// What is due on which tick. Adding and cancelling are O(1), and a tick on which nothing is due
// costs one look-up, however much waits for later ones.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

/// Names one entry of a TickSchedule, until it is cancelled, taken or moved.
struct SchedulePlace {
  Tick tick = 0;
  int32 index = INDEX_NONE;
};

template <typename T>
class TickSchedule {
 public:
  SchedulePlace add(Tick tick, T entry) { return {tick, by_tick_.FindOrAdd(tick).Add(entry)}; }

  /// Another entry may take its place, and on_move(entry, index) is told so.
  void cancel(SchedulePlace place, auto on_move) {
    TArray<T>& due = by_tick_[place.tick];
    due.RemoveAtSwap(place.index);
    if (place.index < due.Num()) on_move(due[place.index], place.index);
    if (due.IsEmpty()) {
      by_tick_.Remove(place.tick);
    } else if (due.Num() < due.Max() / 8) {
      // A few entries must not hold the room of many. Shrinking in place would leave a gap just too
      // small for the next large list.
      due = TArray<T>(due);
    }
  }

  /// Removes and returns all that is due on this tick, in no set order.
  TArray<T> take(Tick tick) {
    TArray<T> due;
    by_tick_.RemoveAndCopyValue(tick, due);
    return due;
  }

  /// How many ticks have something due.
  int32 size() const { return by_tick_.Num(); }
  /// The first of those, or `limit` if that is earlier. It looks at them all.
  Tick next_due(Tick limit) const {
    for (const auto& [tick, due] : by_tick_) limit = std::min(limit, tick);
    return limit;
  }

 private:
  TMap<Tick, TArray<T>> by_tick_;
};

}  // namespace lasthit
