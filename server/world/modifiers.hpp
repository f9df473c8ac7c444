// What one monster's effects add up to: its resistance to each type, and its granted flags. It
// follows each effect that comes or goes, so a hit never walks the effects.
#pragma once

#include <lasthit/containers/map.hpp>

#include "server/world/flag_table.hpp"
#include "server/world/resist.hpp"

namespace lasthit {

class Modifiers {
 public:
  bool is_empty() const { return resist_.IsEmpty() && grants_.IsEmpty(); }

  ResistSum resistance_to(const DamageType& type) const {
    if (resist_.IsEmpty()) return {};
    ResistSum sum = resist_.FindRef(all_types);
    sum.add(resist_.FindRef(type));
    return sum;
  }
  FlagBits granted() const;

  // `sign` is 1 to add something, and -1 to take away what was added.
  void count_resist(const Resistances& resist, int32 stacks, int32 sign);
  void count_flags(FlagBits flags, int32 sign);

 private:
  /// How many effects grant one flag.
  struct Grant {
    FlagBits flag = 0;
    int32 effects = 0;
  };

  TMap<DamageType, ResistSum> resist_;
  TArray<Grant> grants_;
};

}  // namespace lasthit
