// Whether a well-formed command fits the world as it is now. These change no world. A conflict is
// reported before a limit.
#pragma once

#include <lasthit/proto/error.hpp>

#include "server/world/world.hpp"

namespace lasthit {

using Refusal = std::optional<RpcError>;

/// Also gives an id to each monster that has none.
Refusal admit_spawn(const World& world, Spawn& command, int32 max_monsters);

}  // namespace lasthit
