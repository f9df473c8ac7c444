// One field of every monster, by slot. Slots move when a monster is removed: across a change, hold
// an id.
//
// Every kind of column has get(slot) and set(slot, value) in the field's type on the wire, and
// remove(slot, last), which gives the slot to the last monster. To set the slot past the end adds
// it. A hit takes its short cut only on a monster for which no column's may_change_hits holds.
#pragma once

#include <lasthit/containers/array.hpp>

namespace lasthit {

using Slot = int32;

template <typename T>
struct Column : TArray<T> {
  T get(Slot slot) const { return (*this)[slot]; }
  void set(Slot slot, T value) {
    if (slot == this->Num()) {
      this->Add(value);
    } else {
      (*this)[slot] = value;
    }
  }
  void remove(Slot slot, Slot /*last*/) { this->RemoveAtSwap(slot); }
  bool may_change_hits(Slot slot) const { return get(slot) != T{}; }
};

/// For a field that many games leave at zero. It ends at the last slot that was given another
/// value, so it takes no memory while no monster uses it.
template <typename T>
class OptionalColumn {
 public:
  T get(Slot slot) const { return slot < values_.Num() ? values_[slot] : T{}; }
  void set(Slot slot, T value) {
    if (slot < values_.Num() || value != T{}) stored(slot) = MoveTemp(value);
  }
  void remove(Slot slot, Slot last) {
    T moved = last < values_.Num() ? values_.Pop() : T{};
    if (slot != last) set(slot, MoveTemp(moved));
  }
  bool may_change_hits(Slot slot) const { return get(slot) != T{}; }

  /// The value itself, for a change in place.
  T& stored(Slot slot) {
    while (slot >= values_.Num()) values_.Emplace();
    return values_[slot];
  }
  /// Null where nothing is stored.
  const T* find(Slot slot) const { return slot < values_.Num() ? &values_[slot] : nullptr; }

 private:
  TArray<T> values_;
};

/// For a field whose value the rules of a hit never look at, or look at in the short cut too.
template <typename Base>
struct Neutral : Base {
  static bool may_change_hits(Slot /*slot*/) { return false; }
};

}  // namespace lasthit
