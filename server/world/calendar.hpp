// What is due on which tick. Adding and cancelling are O(1), and a tick on which nothing is due
// costs one look-up, however much waits for later ones.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

/// Names one entry of a Calendar, until it is cancelled or taken.
struct Appointment {
  Tick tick = 0;
  int32 index = INDEX_NONE;
};

template <typename T>
class Calendar {
 public:
  Appointment add(Tick tick, T entry) { return {tick, days_.FindOrAdd(tick).Add(entry)}; }

  void cancel(Appointment appointment) {
    TSparseArray<T>& day = days_[appointment.tick];
    day.RemoveAt(appointment.index);
    if (day.IsEmpty()) days_.Remove(appointment.tick);
  }

  /// Removes and returns all that is due on this tick, in no set order.
  TSparseArray<T> take(Tick tick) {
    TSparseArray<T> day;
    days_.RemoveAndCopyValue(tick, day);
    return day;
  }

 private:
  TMap<Tick, TSparseArray<T>> days_;
};

}  // namespace lasthit
