// One monster's order, and how far it has come with it.
//
// A walk is a straight line of its own, then a route, or only one of the two. Its progress is a
// distance in doubles, from which each leg is made afresh, so the rounding of positions never adds
// up. Between two turns nothing here changes.
#pragma once

#include <lasthit/proto/boxed.hpp>
#include <lasthit/proto/movement.hpp>

#include "server/world/table/position_column.hpp"
#include "server/world/table/route.hpp"

namespace lasthit {

/// The filter of an order to chase. Chasers with the same hash want the same.
struct Prey {
  Filter where;
  uint64 hash = 0;
};

struct Chase {
  Id target = 0;  ///< Unless it has `prey`.
  std::shared_ptr<const Prey> prey;
  std::optional<double> stop_distance;  ///< These three are as they were given.
  std::optional<int32> every_ticks;
  std::optional<Position> offset;
  Tick next_aim = 0;
  bool has_walked = false;  ///< Since it last stood.
};

struct Walk {
  enum class Kind : uint8 { Waypoints, Path, Loop, Direction, Chase };

  bool is_on_path() const { return kind == Kind::Path || kind == Kind::Loop; }
  /// A chaser that is not on its way, or a walker at the edge of the world.
  bool is_halted() const { return !from && !route; }

  /// As `get` shows it.
  Go order(Tick now) const;
  /// Nothing if the walk has no end.
  std::optional<double> remaining(Tick now) const;
  /// The first of its waypoints that it has not reached.
  int32 waypoint(Tick now) const;

  /// Brings `distance` up to this tick.
  void advance(Tick now);
  /// These three are as of the last advance, and for one that is not halted.
  Stretch stretch() const;
  bool is_at_end() const;
  Position end() const;

  Kind kind = Kind::Waypoints;
  int32 joins_at = 0;  ///< The point of the route to which its own line leads.
  std::shared_ptr<const Route> route;
  std::optional<Position> from;  ///< The start of its own line, while it is on that.
  Position towards;              ///< Its direction, or the goal of its chase.
  double distance = 0;  ///< At the tick `since`: along its own line, or else along the route.
  double speed = 0;     ///< With its slow and its haste.
  Tick since = 0;
  Tick turns_at = 0;  ///< When its stretch ends, or 0 for never.
  Tick wakes_at = 0;  ///< With the next, its place in the schedule, or 0.
  int32 schedule_index = 0;
  Boxed<Chase> chase;

 private:
  double distance_at(Tick now) const {
    return distance + (speed * static_cast<double>(now - since));
  }
  Vector way_to_route() const { return Vector::between(*from, route->points()[joins_at]); }
};

/// Only the rules of movement change it.
class WalkColumn {
 public:
  explicit WalkColumn(const PositionColumn* clock) : clock_(clock) {}

  Boxed<Go> get(Slot slot) const {
    const Walk* const walk = find(slot);
    return walk != nullptr ? Boxed(walk->order(clock_->now())) : Boxed<Go>();
  }
  void set(Slot /*slot*/, const Boxed<Go>& /*order*/) {}
  void remove(Slot slot, Slot last) { walks_.remove(slot, last); }

  /// Null if the monster has no order.
  const Walk* find(Slot slot) const {
    const std::unique_ptr<Walk>* const walk = walks_.find(slot);
    return walk != nullptr ? walk->get() : nullptr;
  }
  std::optional<double> remaining(Slot slot) const {
    const Walk* const walk = find(slot);
    return walk != nullptr ? walk->remaining(clock_->now()) : std::nullopt;
  }
  std::unique_ptr<Walk>& stored(Slot slot) { return walks_.stored(slot); }

 private:
  const PositionColumn* clock_;
  OptionalColumn<std::unique_ptr<Walk>> walks_;
};

}  // namespace lasthit
