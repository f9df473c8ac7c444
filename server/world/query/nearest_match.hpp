// The nearest living monster that matches one filter, for one chaser after another. A few are
// served by the usual search. Once those have cost as much as a look at everyone, a k-d tree of the
// matches serves the rest. No monster that matches may change meanwhile.
#pragma once

#include "server/world/index/kd_tree.hpp"
#include "server/world/query/search.hpp"

namespace lasthit {

class NearestMatch {
 public:
  /// `where.near` may give a radius around each chaser. `chasers` is how many will ask.
  NearestMatch(const MonsterTable& monsters, const Filter& where, int32 chasers);

  /// Where that monster stands. It is never the chaser itself.
  std::optional<Position> find(Slot chaser);

 private:
  std::optional<Position> search_for(Slot chaser);
  TArray<KdTree::Point> all_matches() const;

  const MonsterTable* monsters_;
  Query query_;
  int64 cost_;  ///< As in Found.
  std::optional<KdTree> tree_;
};

}  // namespace lasthit
