// Which monsters a request is about.
#pragma once

#include <array>
#include <lasthit/proto/values.hpp>

namespace lasthit {

enum class OrderBy : uint8 {
  Health,     ///< "hp": least first.
  Percent,    ///< Least hp / max_hp first.
  Deficit,    ///< Most max_hp - hp first.
  Distance,   ///< Nearest to `where.near` first.
  Score,      ///< Least first.
  Remaining,  ///< Least distance left to walk first. Those whose walk has no end are left out.
};

/// Each order's name on the wire.
inline constexpr auto order_names =
    std::to_array<std::string_view>({"hp", "percent", "deficit", "distance", "score", "remaining"});

struct Near {
  std::optional<Position> pos;   ///< The centre. Set this or `id`.
  std::optional<double> radius;  ///< Unlimited, if absent.
  std::optional<Id> id;          ///< The centre is wherever this monster is.
  /// A cone from the centre: set both or neither. The angle is its full width, in degrees.
  std::optional<Position> facing;
  std::optional<double> angle;

  friend bool operator==(const Near&, const Near&) = default;
};

/// Every member that is set must hold. An empty `kind`, `team` or `ids` matches nothing.
struct Filter {
  std::optional<TArray<FString>> kind;
  std::optional<TArray<Team>> team;
  std::optional<TArray<Id>> ids;
  std::optional<TArray<Id>> not_ids;
  std::optional<FlagNames> flags;      ///< It has all of these.
  std::optional<FlagNames> not_flags;  ///< It has none of these.
  std::optional<Near> near;
  std::optional<bool> injured;
  std::optional<int32> below_percent;
  std::optional<bool> going;  ///< It has an order, or has none.

  friend bool operator==(const Filter&, const Filter&) = default;
};

/// Among the living: filter, then order, then count. Ties go to the lower id, reversed or not.
struct Query {
  int32 count = 100;
  OrderBy by = OrderBy::Health;
  bool reverse = false;
  Filter where;

  friend bool operator==(const Query&, const Query&) = default;
};

}  // namespace lasthit
