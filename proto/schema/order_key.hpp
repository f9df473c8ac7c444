// What each order sorts by, for the server and for a client that merges zones.
#pragma once

#include <bit>

#include "proto/schema/outline.hpp"

namespace lasthit {

/// Exactly as the protocol computes it.
constexpr double distance_squared(Position a, Position b) {
  const double dx = double{a.x} - b.x;
  const double dy = double{a.y} - b.y;
  const double dz = double{a.z} - b.z;
  return ((dx * dx) + (dy * dy)) + (dz * dz);
}

/// Whole numbers in the order of the floats that they stand for.
constexpr int64 float_rank(float number) {
  const auto bits = std::bit_cast<int32>(number);
  return bits < 0 ? -(bits & std::numeric_limits<int32>::max()) : bits;
}

/// Every order is that of an exact fraction, least first, and then of the id.
struct OrderKey {
  int64 numerator = 0;
  int64 denominator = 1;
  Id id = 0;

  friend bool operator<(const OrderKey& a, const OrderKey& b) {
    using Wide = Detail::Int128;
    const Wide gap = (Wide{a.numerator} * b.denominator) - (Wide{b.numerator} * a.denominator);
    return gap < static_cast<int>(a.id < b.id);
  }
};

/// `m` has a monster's fields by their names, and read(m.hp) gives the value of one. So it may be a
/// Monster, or the server's columns.
constexpr OrderKey order_key(OrderBy by, Position centre, const auto& m, auto read) {
  const Id id = read(m.id);
  switch (by) {
    case OrderBy::Health:
      return {read(m.hp), 1, id};
    case OrderBy::Percent:
      return {read(m.hp), read(m.max_hp), id};
    case OrderBy::Deficit:
      return {read(m.hp) - read(m.max_hp), 1, id};
    case OrderBy::Distance:  // Doubles that are not negative are in the same order as their bits.
      return {std::bit_cast<int64>(distance_squared(read(m.pos), centre)), 1, id};
    case OrderBy::Score:
      return {float_rank(read(m.score)), 1, id};
    case OrderBy::Remaining:  // It is no field, so only the server can tell.
      return {0, 1, id};
  }
  return {.denominator = -1};
}

static_assert(
    [] {
      const detail::Unconstructed<Monster> any;
      const auto has_key = [&](std::size_t by) {
        const auto zero = []<typename T>(const T& /*field*/) { return T{}; };
        return order_key(static_cast<OrderBy>(by), {}, any.value, zero).denominator >= 0;
      };
      return has_key(order_names.size() - 1) && !has_key(order_names.size());
    }(),
    "each order needs both a name and a key");

}  // namespace lasthit
