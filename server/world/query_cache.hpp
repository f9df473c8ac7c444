// Turns a one-off query that needs a scan into a standing one, if it is asked again.
#pragma once

#include <list>

#include "server/world/standing_query.hpp"

namespace lasthit {

class QueryCache {
 public:
  explicit QueryCache(const MonsterTable& monsters) : monsters_(&monsters) {}

  /// The exact answer in rank order, until the next call.
  std::span<const Slot> answer(const Query& query, const Skip& skip = {}) {
    const auto known = std::ranges::find_if(
        recent_, [&](const StandingQuery& it) { return it.is_for(query, skip); });
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
      return known->answer(monsters_->size() / scan_speedup);
    }
    found_ =
        find_first(*monsters_, query, query.count, skip, Sorting::ByRank, MoveTemp(found_.slots));
    if (found_.has_scanned) {
      if (recent_.size() == capacity) recent_.pop_back();
      recent_.emplace_front(*monsters_, query, skip);
    }
    return found_.slots;
  }

 private:
  static constexpr std::size_t capacity = 64;
  /// A scan passes about so many monsters in the time that it takes to read one change.
  static constexpr int32 scan_speedup = 16;

  const MonsterTable* monsters_;
  std::list<StandingQuery> recent_;  ///< The last one asked comes first.
  Found found_;
};

}  // namespace lasthit
