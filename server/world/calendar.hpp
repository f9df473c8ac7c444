// What is due on which tick. Adding and cancelling are O(1), and a tick on which nothing is due
// costs one look-up, however much waits for later ones.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

/// Names one entry of a Calendar, until it is cancelled, taken or moved.
struct Appointment {
  Tick tick = 0;
  int32 index = INDEX_NONE;
};

template <typename T>
class Calendar {
 public:
  Appointment add(Tick tick, T entry) { return {tick, days_.FindOrAdd(tick).Add(entry)}; }

  /// Another entry may take its place, and on_move(entry, index) is told so.
  void cancel(Appointment appointment, auto on_move) {
    TArray<T>& day = days_[appointment.tick];
    day.RemoveAtSwap(appointment.index);
    if (appointment.index < day.Num()) on_move(day[appointment.index], appointment.index);
    if (day.IsEmpty()) {
      days_.Remove(appointment.tick);
    } else if (day.Num() < day.Max() / 8) {
      // One straggler must not hold the room of a crowd. Shrinking in place would leave a gap just
      // too small for the next crowd.
      day = TArray<T>(day);
    }
  }

  /// Removes and returns all that is due on this tick, in no set order.
  TArray<T> take(Tick tick) {
    TArray<T> day;
    days_.RemoveAndCopyValue(tick, day);
    return day;
  }

 private:
  TMap<Tick, TArray<T>> days_;
};

}  // namespace lasthit
