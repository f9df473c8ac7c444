// Whether a well-formed command fits the world as it is now. These change no world. A conflict is
// reported before a limit.
#pragma once

#include <lasthit/proto/error.hpp>

#include "server/world/world.hpp"

namespace lasthit {

using Refusal = std::optional<RpcError>;

/// Also gives an id to each monster that has none.
Refusal admit_spawn(const World& world, Spawn& command, int32 max_monsters);
Refusal admit_update(const World& world, const Update& command);
Refusal admit_effect(const World& world, const AddEffect& command);
Refusal admit_step(const World& world, const Step& command);
Refusal admit_once(const World& world, const Once& once);
Refusal admit_deaths_after(const World& world, uint64 after);

}  // namespace lasthit
