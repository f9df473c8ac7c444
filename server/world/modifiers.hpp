// What one monster's effects add up to: its shields in the order in which they are spent, its
// resistance to each type, and its granted flags. It follows each effect that comes or goes, so a
// hit never walks the effects.
#pragma once

#include <lasthit/containers/map.hpp>

#include "server/world/flag_table.hpp"
#include "server/world/resist.hpp"

namespace lasthit {

class Modifiers {
 public:
  struct Shield {
    DamageType type;
    uint64 age_rank = 0;
    int32 effect = 0;  ///< The owner's name for it.

    friend auto operator<=>(const Shield&, const Shield&) = default;
  };

  bool is_empty() const { return shields_.IsEmpty() && resist_.IsEmpty() && grants_.IsEmpty(); }

  /// The effect whose shield pays next for such damage, or INDEX_NONE.
  int32 next_shield(const DamageType& type) const;
  ResistSum resistance_to(const DamageType& type) const {
    if (resist_.IsEmpty()) return {};
    ResistSum sum = resist_.FindRef(all_types);
    sum.add(resist_.FindRef(type));
    return sum;
  }
  FlagBits granted() const;

  // `sign` is 1 to add something, and -1 to take away what was added.
  void count_shield(const Shield& shield, int32 sign);
  void count_resist(const Resistances& resist, int32 stacks, int32 sign);
  void count_flags(FlagBits flags, int32 sign);

 private:
  /// How many effects grant one flag.
  struct Grant {
    FlagBits flag = 0;
    int32 effects = 0;
  };

  TArray<Shield> shields_;  ///< Sorted.
  TMap<DamageType, ResistSum> resist_;
  TArray<Grant> grants_;
};

}  // namespace lasthit
