// The protocol's order, on the client's side. Each of the first n monsters of all zones is among
// the first n of its own zone, so n from each are enough for an exact answer.
#pragma once

#include <lasthit/client/zones.hpp>

namespace lasthit {

/// Sorts by the query's order, then id, then zone, and drops those past its count.
void keep_first_ranked(TArray<ZonedMonster>& monsters, const Query& query);

}  // namespace lasthit
