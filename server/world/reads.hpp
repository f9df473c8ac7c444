// The answers to requests that change nothing, and the choice of a cast's targets.
#pragma once

#include "server/world/rules/world.hpp"

namespace lasthit {

GetResult answer(const World& world, const Get& request);
ListResult answer(const World& world, const List& request);
LowestFullResult answer(const World& world, const LowestFull& request);
HeapResult answer(const World& world, const Heap& request);
LowestResult answer(const World& world, const Lowest& request);
DeathsResult answer(const World& world, const Deaths& request);
ListEffectsResult answer(const World& world, const ListEffects& request);
DigestResult answer(const World& world, const Digest& request);

/// Every living monster, or an even sample of them, which stays the same while nobody comes or
/// goes.
TArray<ViewRow> sample_of(const World& world, int32 most, const RowFields& fields);

/// The ids that a cast strikes, in rank order.
TArray<Id> choose_targets(const World& world, const Cast& cast);

}  // namespace lasthit
