#include "server/world/modifiers.hpp"

namespace lasthit {

FlagBits Modifiers::granted() const {
  FlagBits flags = 0;
  for (const Grant& grant : grants_) flags |= grant.flag;
  return flags;
}

void Modifiers::count_resist(const Resistances& resist, int32 stacks, int32 sign) {
  for (const auto& [name, percent] : resist) {
    const DamageType type(name);
    ResistSum& sum = resist_.FindOrAdd(type);
    sum.add(ResistSum::of_member(percent, stacks), sign);
    if (sum == ResistSum()) resist_.Remove(type);
  }
}

void Modifiers::count_flags(FlagBits flags, int32 sign) {
  for (; flags != 0; flags &= flags - 1) {
    const FlagBits flag = flags & -flags;
    int32 place = grants_.IndexOfByPredicate([flag](Grant grant) { return grant.flag == flag; });
    if (place == INDEX_NONE) place = grants_.Add({flag});
    if ((grants_[place].effects += sign) == 0) grants_.RemoveAtSwap(place);
  }
}

}  // namespace lasthit
