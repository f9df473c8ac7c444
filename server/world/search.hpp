// Answers a query: filter, then order, then count. It draws candidates from the cheapest source
// that is sure to hold the answer: the given ids, the ranking, the grid, or else a vector scan.
#pragma once

#include "server/world/filter.hpp"

namespace lasthit {

/// The position that `near` names, or the origin without one. Nothing if it names no monster.
std::optional<Position> centre_of(const MonsterTable& monsters, const Filter& where);

/// The slots of the query's answer, first-ranked first. Always exact.
TArray<Slot> search(const MonsterTable& monsters, const Query& query, const Skip& skip = {});

}  // namespace lasthit
