// What an effect becomes when it is added again. Strength and duration travel together, so that no
// effect arises that nobody cast.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

/// `running` has what is left of its shield and its pulses. `dose` is the new one, as it would be
/// on a monster that lacked it.
ActiveEffect renewed(ActiveEffect running, ActiveEffect dose, bool restart);

/// That rule, or an older one for the replay of an old journal.
using Renewal = decltype(&renewed);

}  // namespace lasthit
