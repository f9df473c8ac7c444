// Answers a query: filter, then order, then count. It draws candidates from the cheapest source
// that is sure to hold the answer: the given ids, the ranking, the grid, or else a vector scan.
#pragma once

#include "server/world/query/filter.hpp"

namespace lasthit {

/// The position that `near` names, or the origin without one. Nothing if it names no monster.
std::optional<Position> centre_of(const MonsterTable& monsters, const Filter& where);

/// Whether its answer may change when monsters merely walk.
inline bool follows_steps(const Query& query) {
  return query.where.near || query.by == OrderBy::Remaining;
}

enum class Sorting : uint8 { ByRank, Any };

struct Found {
  TArray<Slot> slots;
  /// About how many monsters could have been tested one by one in the time that it took.
  int32 cost = 0;
  bool has_scanned = false;
};

/// The first `count` of the query, whatever its own count is. Always exact.
/// It reuses the memory of `spare` where it can.
Found find_first(const MonsterTable& monsters, const Query& query, int32 count, const Skip& skip,
                 Sorting sorting, TArray<Slot> spare = {});

/// The same for a query with a radius, given the monsters that are within that.
TArray<Slot> find_among(const MonsterTable& monsters, const Query& query, Position centre,
                        const Skip& skip, Sorting sorting, std::span<const Slot> candidates,
                        TArray<Slot> spare);

}  // namespace lasthit
