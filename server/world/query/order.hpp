// A query's `by` and `reverse`, over the columns.
#pragma once

#include <lasthit/proto/query.hpp>

#include "server/world/index/geometry.hpp"
#include "server/world/index/simd_filter.hpp"

namespace lasthit {

struct SlotKey : OrderKey {
  Slot slot = 0;
};

/// Rounding may make two keys equal, but never turns them round.
inline double rounded(const OrderKey& key) {
  return static_cast<double>(key.numerator) / static_cast<double>(key.denominator);
}

class Order {
 public:
  Order(const Columns& columns, const Query& query, Position centre)
      : columns_(&columns), by_(query.by), sign_(query.reverse ? -1 : 1), centre_(centre) {}

  SlotKey key(Slot slot) const {
    OrderKey key = order_key(by_, centre_, *columns_, [slot](auto& it) { return it.get(slot); });
    if (by_ == OrderBy::Remaining)
      key.numerator = std::bit_cast<int64>(columns_->go.remaining(slot).value_or(0));
    key.numerator *= sign_;
    return {key, slot};
  }

  /// Clears slots that come after `last`. An order that is not named here is only slower.
  void prefilter(const OrderKey& last, Block block) const {
    const auto sign = static_cast<double>(sign_);
    const auto limit = static_cast<double>(last.numerator);
    if (by_ == OrderBy::Health) filter_hp(*columns_, {sign, 0, limit, last.id}, block);
    if (by_ == OrderBy::Deficit) filter_hp(*columns_, {sign, -sign, limit, last.id}, block);
    if (by_ == OrderBy::Percent) filter_hp(*columns_, percent_bound(last), block);
    if (by_ == OrderBy::Distance) {
      Shell shell{.centre = centre_};
      (sign_ > 0 ? shell.most_squared : shell.least_squared) =
          std::bit_cast<double>(last.numerator * sign_);
      filter_distance(*columns_, shell, block);
    }
  }

 private:
  HpBound percent_bound(OrderKey last) const {
    if (std::abs(last.numerator) == last.denominator) last = {sign_, 1, last.id};
    HpBound bound{static_cast<double>(sign_ * last.denominator),
                  -static_cast<double>(last.numerator)};
    // Past 2^53 the products round. That loses nobody, but a tie is then no proof of equality.
    if (last.denominator < 900'000) bound.last_id = last.id;
    return bound;
  }

  const Columns* columns_;
  OrderBy by_;
  int64 sign_;
  Position centre_;
};

}  // namespace lasthit
