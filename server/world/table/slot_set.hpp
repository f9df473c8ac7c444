// A set of slots with one bit for each, which is cleared in the time that it took to fill.
#pragma once

#include "server/world/table/column.hpp"

namespace lasthit {

class SlotSet {
 public:
  bool has(Slot slot) const {
    return word_of(slot) < bits_.size() && (bits_.GetData()[word_of(slot)] & bit_of(slot)) != 0;
  }
  /// Those that were added since it was cleared, even if they have been taken.
  const TArray<Slot>& added() const { return added_; }

  void add(Slot slot) {
    if (has(slot)) return;
    if (word_of(slot) >= bits_.size()) bits_.SetNum((slot / 64) + 1);
    added_.Add(slot);
    bits_.GetData()[word_of(slot)] |= bit_of(slot);
  }
  /// False if it was not there.
  bool take(Slot slot) {
    if (!has(slot)) return false;
    bits_.GetData()[word_of(slot)] &= ~bit_of(slot);
    return true;
  }
  void clear() {
    for (const Slot slot : added_) bits_.GetData()[word_of(slot)] = 0;
    added_.Reset();
  }

 private:
  static std::size_t word_of(Slot slot) { return static_cast<uint32>(slot) / 64; }
  static uint64 bit_of(Slot slot) { return uint64{1} << (static_cast<uint32>(slot) % 64); }

  TArray<uint64> bits_;
  TArray<Slot> added_;
};

}  // namespace lasthit
