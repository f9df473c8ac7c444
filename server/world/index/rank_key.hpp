// A monster's place in the order by (hp, id), and its slot, packed so that one comparison of two
// 128-bit integers orders two monsters without a branch.
#pragma once

#include "server/world/table/columns.hpp"

namespace lasthit {

class RankKey {
 public:
  RankKey() = default;
  RankKey(Hp hp, Id id, Slot slot)
      : bits_((Bits(hp) << hp_shift) | (Bits(id) << id_shift) | static_cast<uint32>(slot)) {}

  /// Comes after every monster.
  static RankKey beyond_all() { return {(Hp{1} << 40) - 1, id_mask, last_slot}; }
  /// Comes after this monster, whichever slot it moves to, and before the next one.
  RankKey as_threshold() const { return {hp(), id(), last_slot}; }

  Hp hp() const { return static_cast<Hp>(bits_ >> hp_shift); }
  Id id() const { return static_cast<Id>(bits_ >> id_shift) & id_mask; }
  Slot slot() const { return static_cast<Slot>(bits_); }

  friend bool operator==(RankKey, RankKey) = default;
  friend bool operator<(RankKey a, RankKey b) { return a.bits_ < b.bits_; }
  friend bool operator>(RankKey a, RankKey b) { return b < a; }

 private:
  using Bits = Detail::UInt128;

  static constexpr int id_shift = 32;
  static constexpr int hp_shift = id_shift + 53;
  static constexpr Id id_mask = (Id{1} << 53) - 1;
  static constexpr Slot last_slot = std::numeric_limits<Slot>::max();

  Bits bits_ = 0;
};

}  // namespace lasthit
