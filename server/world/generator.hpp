// A made-up horde for trying the server. A seed gives the same one on every machine.
#pragma once

#include "server/world/rules/world.hpp"

namespace lasthit {

/// Spawns ids 1 to count into an empty world. They stand in a square around the origin, one to
/// each 100 square units.
void generate_monsters(World& world, int32 count, uint64 seed);

}  // namespace lasthit
