// Each monster's shields, in the order in which they are spent. What is left of a shield is kept
// here and not in its effect, so that a hit touches little memory.
#pragma once

#include "server/world/column.hpp"
#include "server/world/damage_type.hpp"

namespace lasthit {

struct Shield {
  DamageType type;
  uint64 age_rank = 0;
  Hp left = 0;
  int32 effect = 0;  ///< The owner's name for it.

  friend bool operator<(const Shield& a, const Shield& b) {
    return std::tie(a.type, a.age_rank) < std::tie(b.type, b.age_rank);
  }
};

/// It names a shield by its type and age.
class ShieldColumn {
 public:
  /// The sum of what they can absorb.
  Hp get(Slot slot) const {
    const Shields* shields = all_.find(slot);
    return shields != nullptr ? shields->sum : 0;
  }
  /// A new monster has none: shields come with effects.
  void set(Slot /*slot*/, Hp /*sum*/) {}
  void remove(Slot slot, Slot last) { all_.remove(slot, last); }

  bool is_used() const { return all_.is_used(); }
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    if (const Shields* shields = all_.find(slot)) __builtin_prefetch(shields->sorted.GetData());
  }

  Hp left_of(Slot slot, const Shield& shield) const {
    const Shields& shields = *all_.find(slot);
    return shields.sorted[shields.place_of(shield)].left;
  }
  void add(Slot slot, const Shield& shield) {
    Shields& shields = all_.stored(slot);
    // Most monsters have one.
    if (shields.sorted.IsEmpty()) shields.sorted.Reserve(1);
    shields.sorted.Insert(shield, shields.place_of(shield));
    shields.sum += shield.left;
  }
  void take_away(Slot slot, const Shield& shield) {
    Shields& shields = all_.stored(slot);
    shields.sum -= left_of(slot, shield);
    shields.sorted.RemoveAt(shields.place_of(shield));
  }

  /// Takes as much of `amount` as it can from the shield that pays next for such damage, and
  /// returns that shield. Null if there is none.
  const Shield* spend(Slot slot, const DamageType& type, Hp& amount) {
    Shields& shields = all_.stored(slot);
    Shield* const shield = shields.next_for(type);
    if (shield == nullptr) return nullptr;
    const Hp spent = std::min(amount, shield->left);
    for (Hp* each : {&amount, &shield->left, &shields.sum}) *each -= spent;
    return shield;
  }

 private:
  struct Shields {
    int32 place_of(const Shield& shield) const {
      return static_cast<int32>(std::lower_bound(sorted.begin(), sorted.end(), shield) -
                                sorted.begin());
    }
    Shield* next_for(const DamageType& type) {
      if (sorted.IsEmpty()) return nullptr;
      // Those with no type come first, so if the last has none, all have none.
      if (sorted.Last().type == DamageType()) return sorted.GetData();
      const int32 place = sorted.Num() == 1 ? 0 : place_of({type});
      if (place < sorted.Num() && sorted[place].type == type) return &sorted[place];
      return sorted[0].type == DamageType() ? sorted.GetData() : nullptr;
    }
    friend bool operator==(const Shields& a, const Shields& b) { return a.sum == b.sum; }

    Hp sum = 0;
    TArray<Shield> sorted;
  };

  OptionalColumn<Shields> all_;
};

}  // namespace lasthit
