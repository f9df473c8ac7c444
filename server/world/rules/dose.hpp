// One effect on one monster, in a few words: equal effects share all that never changes.
#pragma once

#include "server/world/table/flag_table.hpp"
#include "server/world/table/resist.hpp"

namespace lasthit {

/// An effect's strength, as against its name, its source and how much of it is left.
struct EffectTraits {
  std::optional<Hp> damage;
  std::optional<Hp> heal;
  int32 every_ticks = 0;
  FlagBits flags = 0;
  std::optional<ShareOf> of;
  DamageType type;
  ResistSet resist;
  int32 armor = 0;
  int32 speed_percent = 0;
  bool permanent = false;
  std::optional<std::string> on_pulse;

  int16 speed_percent_of(int32 stacks) const {
    return static_cast<int16>(std::clamp(speed_percent * stacks, limits::least_speed_percent,
                                         limits::most_speed_percent));
  }

  friend bool operator==(const EffectTraits&, const EffectTraits&) = default;
  friend uint32 GetTypeHash(const EffectTraits& it) {  // NOLINT(readability-identifier-naming)
    uint32 hash = HashCombine(GetTypeHash(it.type), GetTypeHash(it.resist));
    for (const int64 number : {it.damage.value_or(-1), it.heal.value_or(-1), int64{it.every_ticks},
                               int64{it.flags}, int64{it.armor}, int64{it.speed_percent}})
      hash = HashCombine(hash, lasthit::GetTypeHash(number));
    return hash;
  }
};

/// A member of 0 stands for none, or for no limit.
struct Dose {
  int32 traits = 0;  ///< Equal traits have the same number.
  int32 times = 0;
  Tick next = 0;
  Tick ends = 0;
  Hp absorb = 0;
  int32 stacks = 1;
  int32 max_stacks = 1;
};

/// What an effect becomes when it is added again. Strength and duration travel together, so that no
/// effect arises that nobody cast. `dose` is as it would be on a monster that lacked the effect.
inline Dose renewed(const Dose& running, Dose dose, bool restart) {
  if (dose.absorb > 0 && running.absorb > dose.absorb) return running;
  if (running.absorb == 0 && dose.absorb == 0 && running.traits == dose.traits) {
    const auto longer = [](auto a, auto b) { return a == 0 || b == 0 ? 0 : std::max(a, b); };
    dose.ends = longer(running.ends, dose.ends);
    dose.times = longer(running.times, dose.times);
  }
  if (running.next != 0 && dose.next != 0 && !restart) dose.next = running.next;
  dose.stacks = std::min(running.stacks + 1, dose.max_stacks);
  return dose;
}

/// That rule, or an older one for the replay of an old journal.
using Renewal = decltype(&renewed);

}  // namespace lasthit
