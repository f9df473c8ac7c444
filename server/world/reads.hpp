// The answers to requests that change nothing, and the choice of a cast's targets.
#pragma once

#include <lasthit/proto/error.hpp>

#include "server/world/rules/world.hpp"

namespace lasthit {

RpcError reply_too_long();

// Those that give whole monsters throw reply_too_long() if they are too bulky for any reply.
GetResult answer(const World& world, const Get& request);
ListResult answer(const World& world, const List& request);
LowestFullResult answer(const World& world, const LowestFull& request);
HeapResult answer(const World& world, const Heap& request);
LowestResult answer(const World& world, const Lowest& request);
DeathsResult answer(const World& world, const Deaths& request);
ListEffectsResult answer(const World& world, const ListEffects& request);
ListPathsResult answer(const World& world, const ListPaths& request);
GetDataResult answer(const World& world, const GetData& request);
GetScriptResult answer(const World& world, const GetScript& request);
DigestResult answer(const World& world, const Digest& request);

/// Every living monster, or an even sample of them, which stays the same while nobody comes or
/// goes.
TArray<ViewRow> sample_of(const World& world, int32 most, const RowFields& fields);

/// The first paths, as long as they have no more than so many points in all.
TArray<Path> paths_of(const World& world, int32 most_points);

/// The caller's memory for so many monsters. Any of the arrays may be null.
struct PlainArrays {
  Id* ids = nullptr;
  Hp* hp = nullptr;
  Hp* max_hp = nullptr;
  float* xyz = nullptr;  ///< Three for each.
  int32 room = 0;
};

/// Writes the living, in no set order, as far as there is room.
void copy_living(const World& world, const PlainArrays& out);

/// The ids that a cast strikes, in rank order.
TArray<Id> choose_targets(const World& world, const Cast& cast);

}  // namespace lasthit
