// Answers a query: filter, then order, then count. It draws candidates from the cheapest source
// that is sure to hold the answer: the given ids, the ranking, the grid, or else a vector scan.
#pragma once

#include "server/world/query/filter.hpp"

namespace lasthit {

/// The position that `near` names, or the origin without one. Nothing if it names no monster.
std::optional<Position> centre_of(const MonsterTable& monsters, const Filter& where);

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

}  // namespace lasthit
