// The changed monsters in each order, so that a standing query reads only those that come before
// its threshold. All queries of one order share the work.
#pragma once

#include "server/world/query/order.hpp"
#include "server/world/table/change_log.hpp"

namespace lasthit {

class SortedChanges {
 public:
  /// A living monster that has changed. `key` is its place in an order, rounded.
  struct Candidate {
    double key = 0;
    Slot slot = 0;
    Team team = 0;
  };

  explicit SortedChanges(const Columns& columns) : columns_(&columns) {}

  /// With moves ignored, all that come no later than `last` in the query's order, and maybe a few
  /// more. It cannot serve a query that follows steps.
  std::span<const Candidate> up_to(const ChangeSet& changes, const Query& query,
                                   const std::optional<OrderKey>& last) {
    auto& [all, sorted, version] = list_for(changes, query);
    if (!last) return all;
    const double limit = rounded(*last);
    while (sorted < all.Num() && (sorted == 0 || all[sorted - 1].key <= limit)) {
      const int32 start = std::exchange(sorted, std::min((4 * sorted) + 64, all.Num()));
      std::ranges::nth_element(all.begin() + start, all.begin() + sorted, all.end(), {},
                               &Candidate::key);
      std::ranges::sort(all.begin() + start, all.begin() + sorted, {}, &Candidate::key);
    }
    return {all.begin(), std::ranges::upper_bound(all.begin(), all.begin() + sorted, limit, {},
                                                  &Candidate::key)};
  }

 private:
  struct InOrder {
    TArray<Candidate> candidates;
    int32 sorted = 0;    ///< Only the front is, and only as far as some query has needed.
    uint64 version = 0;  ///< Of the set that it was filled from.
  };

  InOrder& list_for(const ChangeSet& changes, const Query& query) {
    InOrder& list = lists_.at((2 * static_cast<std::size_t>(query.by)) + (query.reverse ? 1 : 0));
    if (list.version == changes.version()) return list;
    const Order order(*columns_, query, {});
    list.candidates.Reset();
    for (const Slot slot : changes.slots(Moves::Ignored)) {
      if (slot >= columns_->size() || columns_->hp[slot] == 0) continue;
      list.candidates.Add({rounded(order.key(slot)), slot, columns_->team[slot]});
    }
    list.sorted = 0;
    list.version = changes.version();
    return list;
  }

  const Columns* columns_;
  std::array<InOrder, 2 * order_names.size()> lists_;
};

}  // namespace lasthit
