// A query's `by` and `reverse`. Every order is that of an exact fraction, so one key serves all.
#pragma once

#include <lasthit/proto/query.hpp>

#include "server/world/geometry.hpp"
#include "server/world/sieve.hpp"

namespace lasthit {

struct OrderKey {
  int64 numerator = 0;
  int64 denominator = 1;
  Id id = 0;
  Slot slot = 0;

  friend bool operator<(const OrderKey& a, const OrderKey& b) {
    __extension__ using Wide = __int128;
    const Wide gap = (Wide{a.numerator} * b.denominator) - (Wide{b.numerator} * a.denominator);
    return gap < static_cast<int>(a.id < b.id);
  }
};

class Order {
 public:
  Order(const Columns& columns, const Query& query)
      : columns_(&columns),
        by_(query.by),
        sign_(query.reverse ? -1 : 1),
        centre_(query.where.near ? query.where.near->pos : Position{}) {}

  OrderKey key(Slot slot) const {
    const Columns& columns = *columns_;
    OrderKey key{columns.hp[slot], 1, columns.id[slot], slot};
    if (by_ == OrderBy::Percent) key.denominator = columns.max_hp[slot];
    if (by_ == OrderBy::Deficit) key.numerator -= columns.max_hp[slot];
    if (by_ == OrderBy::Distance) {
      // Doubles that are not negative are in the same order as their bits.
      key.numerator = std::bit_cast<int64>(distance_squared(columns.pos(slot), centre_));
    }
    key.numerator *= sign_;
    return key;
  }

  /// Clears slots that come after `last`.
  void sieve(const OrderKey& last, Block block) const {
    const auto sign = static_cast<double>(sign_);
    const auto limit = static_cast<double>(last.numerator);
    if (by_ == OrderBy::Health) sieve_hp(*columns_, {sign, 0, limit, last.id}, block);
    if (by_ == OrderBy::Deficit) sieve_hp(*columns_, {sign, -sign, limit, last.id}, block);
    if (by_ == OrderBy::Percent) sieve_hp(*columns_, percent_bound(last), block);
    if (by_ == OrderBy::Distance) {
      Shell shell{.centre = centre_};
      (sign_ > 0 ? shell.most_squared : shell.least_squared) =
          std::bit_cast<double>(last.numerator * sign_);
      sieve_distance(*columns_, shell, block);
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
