#include "server/world/rules/effect_index.hpp"

namespace lasthit {

void EffectIndex::count(int32 effect, uint64 age, const Dose& dose, const EffectTraits& traits,
                        int32 sign) {
  traits.resist.for_each([&](const DamageType& type, int32 percent) {
    ResistSum& sum = resist_.FindOrAdd(type);
    sum.add(ResistSum::of_member(percent, dose.stacks), sign);
    if (sum == ResistSum()) resist_.Remove(type);
  });
  for (FlagBits left = traits.flags; left != 0; left &= left - 1) {
    int16& count = grants_[static_cast<std::size_t>(std::countr_zero(left))];
    count = static_cast<int16>(count + sign);
  }
  armor_ += int64{traits.armor} * dose.stacks * sign;
  if (const int16 percent = traits.speed_percent_of(dose.stacks); percent != 0) {
    if ((speeds_[percent] += sign) == 0) speeds_.erase(percent);
  }
  if (dose.absorb == 0) return;
  std::map<uint64, int32>& by_age = shields_[traits.type];
  if (sign > 0) {
    by_age.emplace_hint(by_age.end(), age, effect);
  } else {
    by_age.erase(by_age.begin()->first == age ? by_age.begin() : by_age.find(age));
    if (by_age.empty()) shields_.erase(traits.type);
  }
}

Modifiers EffectIndex::modifiers() const {
  Modifiers all{.armor = armor_, .resists = !resist_.IsEmpty()};
  if (speeds_.empty()) return all;
  all.slow = std::min<int16>(speeds_.begin()->first, 0);
  all.haste = std::max<int16>(speeds_.rbegin()->first, 0);
  return all;
}

FlagBits EffectIndex::granted() const {
  FlagBits flags = 0;
  for (std::size_t bit = 0; bit < grants_.size(); ++bit) flags |= FlagBits{grants_[bit] > 0} << bit;
  return flags;
}

int32 EffectIndex::shield_for(const DamageType& type) const {
  auto found = shields_.find(type);
  if (found == shields_.end()) found = shields_.find({});
  return found != shields_.end() ? found->second.begin()->second : INDEX_NONE;
}

}  // namespace lasthit
