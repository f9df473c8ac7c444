// Rules 1, under which releases 0.1 and 0.2 wrote their journals. A journal holds commands, so a
// replay must run each by the rules of its day. This is all in which they differ from today's.
#pragma once

#include "server/world/renewal.hpp"

namespace lasthit::rules_1 {

/// So many writers were kept, and the oldest were forgotten without a trace.
inline constexpr int32 writers = 65'536;

/// The new dose gave the strength, and the longer-lived of the two gave the end and the shield.
inline ActiveEffect renewed(ActiveEffect running, ActiveEffect dose, bool restart) {
  dose.name = MoveTemp(running.name);
  if (running.next != 0 && dose.next != 0 && !restart) dose.next = running.next;
  if (dose.ends) dose.ends = std::max(dose.ends, running.ends);
  if (dose.absorb) dose.absorb = std::max(dose.absorb, running.absorb);
  if (dose.max_stacks) dose.stacks = std::min(running.stacks.value_or(1) + 1, *dose.max_stacks);
  return dose;
}

}  // namespace lasthit::rules_1
