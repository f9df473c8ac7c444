// The query engine: filter, then order, then count.
#pragma once

#include <lasthit/proto/query.hpp>

#include "server/world/roster.hpp"

namespace lasthit {

/// Those on whom a cast would be wasted.
enum class PassOver : uint8 { Nobody, Invulnerable, Unhurt };

/// The slots of the query's answer, first-ranked first. Always exact.
TArray<Slot> search(const Roster& roster, const Query& query,
                    PassOver pass_over = PassOver::Nobody);

}  // namespace lasthit
