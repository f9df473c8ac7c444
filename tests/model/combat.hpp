// The steps of a hit, each worked out afresh from the monster and its effects.
#pragma once

#include "tests/model/monster.hpp"

namespace lasthit::model {

struct Blow {
  bool heals = false;
  Int amount = 0;
  Json source;
  std::string type;
  std::string of;
  bool pure = false;
  Int stacks = 1;
  std::string effect;  ///< The one that pulses.
};

/// `holder` is a request or an effect.
inline Blow read_blow(const Json& holder, const Json& source) {
  const bool heals = holder.contains("heal");
  return {heals,
          holder.value(heals ? "heal" : "damage", Int{0}),
          source,
          lower(holder.value("type", "")),
          lower(holder.value("of", "")),
          holder.value("pure", false)};
}

inline Int round_down_to_at_least_one(Int numerator, Int denominator) {
  return numerator == 0 ? 0 : std::max<Int>(1, numerator / denominator);
}

inline Int amount_on(const Monster& m, const Blow& blow) {
  const std::map<std::string, Int> wholes{
      {"max_hp", m.max_hp}, {"hp", m.hp}, {"deficit", m.max_hp - m.hp}};
  const Int one = blow.of.empty()
                      ? blow.amount
                      : round_down_to_at_least_one(wholes.at(blow.of) * blow.amount, 10'000);
  return std::min(one * blow.stacks, max_amount);
}

/// The percentage that it resists, which is 100 if it is immune for any reason.
inline Int resistance(const Monster& m, const Blow& blow) {
  Int sum = 0;
  bool immune = m.has_flag("invulnerable") || m.hp <= m.floor;
  if (blow.pure) return immune ? 100 : 0;
  const auto add = [&](const Resist& resist, Int stacks) {
    for (const auto& [name, percent] : resist) {
      if (name != "all" && name != blow.type) continue;
      sum += percent * stacks;
      immune |= percent == 100;
    }
  };
  add(m.resist, 1);
  for (const Effect& effect : m.effects) add(effect.resist(), effect.stacks);
  return immune ? 100 : std::clamp<Int>(sum, -1000, 100);
}

/// Takes what the shields absorb off `amount`, and returns the effects that this has ended.
inline std::vector<Effect> spend_shields(Monster& m, const std::string& type, Int& amount) {
  std::vector<Effect> ended;
  for (const std::string& wanted : {type, std::string()}) {
    for (auto effect = m.effects.begin(); effect != m.effects.end();) {
      const Int spent = effect->type() == wanted ? std::min(effect->absorb, amount) : 0;
      amount -= spent;
      effect->absorb -= spent;
      if (spent > 0 && effect->absorb == 0) {
        ended.push_back(*effect);
        effect = m.effects.erase(effect);
      } else {
        ++effect;
      }
    }
  }
  return ended;
}

inline void add_credit(Monster& m, const Json& source, Int taken) {
  if (!m.ledger || taken == 0) return;
  for (auto& [known, sum] : m.credit) {
    if (known == source) return void(sum += taken);
  }
  m.credit.emplace_back(source, taken);
}

/// All of an effect that a refresh may not change.
inline Json strength_of(const Effect& effect) {
  Json members = effect.listed();
  for (const char* name : {"name", "next", "times", "ends", "stacks", "max_stacks"})
    members.erase(name);
  return members;
}

/// `age` is for a new one.
inline void add_effect(Monster& m, const Json& given, const Json& source, Int tick, Int age) {
  Effect dose{.age = age, .name = given.at("name"), .source = source, .given = given};
  if (given.contains("times")) dose.times = given.at("times").get<Int>();
  if (given.contains("every")) dose.next = tick + given.at("every").get<Int>();
  if (given.contains("lasts")) dose.ends = tick + given.at("lasts").get<Int>();
  dose.absorb = given.value("absorb", Int{0});

  const auto old = std::ranges::find_if(m.effects, [&](const Effect& it) {
    return it.is_named(given.at("name")) && it.source == source;
  });
  if (old == m.effects.end()) return m.effects.push_back(dose);
  if (dose.absorb > 0 && old->absorb > dose.absorb) return;
  if (dose.absorb == 0 && strength_of(*old) == strength_of(dose)) {
    if (dose.ends != 0) dose.ends = old->ends == 0 ? 0 : std::max(dose.ends, old->ends);
    if (dose.times) dose.times = old->times ? std::max(dose.times, old->times) : std::nullopt;
  }
  dose.age = old->age;
  dose.name = old->name;
  if (dose.next != 0 && old->next != 0 && !given.value("restart", false)) dose.next = old->next;
  dose.stacks = std::min(old->stacks + 1, given.value("max_stacks", Int{1}));
  *old = dose;
}

}  // namespace lasthit::model
