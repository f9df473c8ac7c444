#include "server/world/modifiers.hpp"

namespace lasthit {

int32 Modifiers::next_shield(const DamageType& type) const {
  if (shields_.IsEmpty()) return INDEX_NONE;
  const Shield* own = std::ranges::lower_bound(shields_, type, {}, &Shield::type);
  if (own != shields_.end() && own->type == type) return own->effect;
  return shields_[0].type == DamageType() ? shields_[0].effect : INDEX_NONE;
}

FlagBits Modifiers::granted() const {
  FlagBits flags = 0;
  for (const Grant& grant : grants_) flags |= grant.flag;
  return flags;
}

void Modifiers::count_shield(const Shield& shield, int32 sign) {
  const auto place =
      static_cast<int32>(std::ranges::lower_bound(shields_, shield) - shields_.begin());
  if (sign > 0) {
    shields_.Insert(shield, place);
  } else {
    shields_.RemoveAt(place);
  }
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
