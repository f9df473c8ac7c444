// The answers to requests that change nothing, and the choice of a cast's targets.
#pragma once

#include "server/world/world.hpp"

namespace lasthit {

GetResult answer(const World& world, const Get& request);
ListResult answer(const World& world, const List& request);
LowestFullResult answer(const World& world, const LowestFull& request);
HeapResult answer(const World& world, const Heap& request);
LowestResult answer(const World& world, const Lowest& request);
DeathsResult answer(const World& world, const Deaths& request);
ListEffectsResult answer(const World& world, const ListEffects& request);
DigestResult answer(const World& world, const Digest& request);

/// The query's answer, in rank order.
TArray<Row> rows_of(const World& world, const Query& query);

/// The ids that a cast strikes, in rank order.
TArray<Id> choose_targets(const World& world, const Cast& cast);

}  // namespace lasthit
