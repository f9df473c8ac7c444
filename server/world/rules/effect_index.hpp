// What a monster with many effects keeps beside their list, so that no hit or request walks it.
#pragma once

#include <lasthit/containers/map.hpp>
#include <map>

#include "server/world/rules/dose.hpp"
#include "server/world/table/columns.hpp"

namespace lasthit {

class EffectIndex {
 public:
  /// By the family of its name, and the rank of its source, each effect's number.
  std::map<std::pair<int32, uint64>, int32> by_name;

  /// `sign` is 1 to add what an effect does, and -1 to take that away.
  void count(int32 effect, uint64 age, const Dose& dose, const EffectTraits& traits, int32 sign);

  Modifiers modifiers() const;
  ResistSum resistance_to(const DamageType& type) const {
    ResistSum sum = resist_.FindRef(all_types);
    sum.add(resist_.FindRef(type));
    return sum;
  }
  FlagBits granted() const;
  /// The effect whose shield pays next for such damage, or INDEX_NONE.
  int32 shield_for(const DamageType& type) const;

 private:
  TMap<DamageType, ResistSum> resist_;
  int64 armor_ = 0;
  std::map<int16, int32> speeds_;              ///< How many effects have each percentage.
  std::array<int16, limits::flags> grants_{};  ///< How many effects grant each flag.
  std::map<DamageType, std::map<uint64, int32>> shields_;  ///< By type, and then by age.
};

}  // namespace lasthit
