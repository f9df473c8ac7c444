// A query's answer with nothing kept from before.
#pragma once

#include "server/world/query/search.hpp"

namespace lasthit {

inline TArray<Slot> search(const MonsterTable& monsters, const Query& query,
                           const Skip& skip = {}) {
  return find_first(monsters, query, query.count, skip, Sorting::ByRank).slots;
}

}  // namespace lasthit
