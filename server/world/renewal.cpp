#include "server/world/renewal.hpp"

#include "proto/schema/outline.hpp"

namespace lasthit {
namespace {

static_assert(member_count<ActiveEffect>() == 15,
              "say in is_refresh whether the new member is part of an effect's strength");

bool is_refresh(const ActiveEffect& running, const ActiveEffect& dose) {
  const auto strength = [](const ActiveEffect& it) {
    return std::tie(it.damage, it.heal, it.every_ticks, it.of, it.type, it.resist, it.flags);
  };
  return !running.absorb && !dose.absorb && strength(running) == strength(dose);
}

/// No limit beats any limit.
template <typename T>
std::optional<T> longer(std::optional<T> a, std::optional<T> b) {
  return a && b ? std::max(a, b) : std::nullopt;
}

}  // namespace

ActiveEffect renewed(ActiveEffect running, ActiveEffect dose, bool restart) {
  if (dose.absorb && running.absorb > dose.absorb) return running;
  if (is_refresh(running, dose)) {
    dose.ends = longer(running.ends, dose.ends);
    dose.times = longer(running.times, dose.times);
  }
  dose.name = MoveTemp(running.name);
  if (running.next != 0 && dose.next != 0 && !restart) dose.next = running.next;
  if (dose.max_stacks) dose.stacks = std::min(running.stacks.value_or(1) + 1, *dose.max_stacks);
  return dose;
}

}  // namespace lasthit
