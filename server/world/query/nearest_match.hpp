// The nearest living monster that matches one filter, for one chaser after another. A k-d tree of
// the matches serves them if it is cheap to make, or once the usual search has cost as much as a
// look at everyone. No monster that matches may change meanwhile.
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
  /// Of all matches, unless that means testing more than so many monsters.
  void plant_tree(int32 most);

  const MonsterTable* monsters_;
  Query query_;
  int64 cost_;  ///< As in Found.
  std::optional<KdTree> tree_;
};

}  // namespace lasthit
