// Rules 1, under which releases 0.1 and 0.2 wrote their journals. A journal holds commands, so a
// replay must run each by the rules of its day. This is all in which they differ from today's.
#pragma once

#include "server/world/rules/dose.hpp"

namespace lasthit::rules_1 {

/// So many writers were kept, and the oldest were forgotten without a trace.
inline constexpr int32 writers = 65'536;

/// The new dose gave the strength, and the longer-lived of the two gave the end and the shield.
inline Dose renewed(const Dose& running, Dose dose, bool restart) {
  if (running.next != 0 && dose.next != 0 && !restart) dose.next = running.next;
  if (dose.ends != 0) dose.ends = std::max(dose.ends, running.ends);
  if (dose.absorb != 0) dose.absorb = std::max(dose.absorb, running.absorb);
  dose.stacks = std::min(running.stacks + 1, dose.max_stacks);
  return dose;
}

/// An effect with no pulses was stored with an `every` of 1.
inline void drop_unused_every(Effect& effect) {
  if (!effect.damage && !effect.heal && !effect.on_pulse) effect.every_ticks.reset();
}

}  // namespace lasthit::rules_1
