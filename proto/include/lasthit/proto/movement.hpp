// Orders to walk, paths, and the leg that a walker is on. docs/movement.md has the rules.
#pragma once

#include <lasthit/proto/query.hpp>

namespace lasthit {

/// Whom a monster chases: this one, or the nearest that matches.
using Quarry = std::variant<Id, Filter>;

/// An order. Set one of `to`, `path`, `direction` and `chase`, or none to end the order.
struct Go {
  std::optional<TArray<Position>> to;
  std::optional<std::string> path;
  std::optional<double> at;  ///< These two go with `path`.
  std::optional<bool> loop;
  std::optional<Position> direction;
  std::optional<Quarry> chase;
  std::optional<double> stop_distance;  ///< These three go with `chase`.
  std::optional<int32> every_ticks;
  std::optional<Position> offset;

  friend bool operator==(const Go&, const Go&) = default;
};

/// A straight leg: where it was at tick `since`, and how far it goes in each tick.
struct Motion {
  float x = 0;
  float y = 0;
  float z = 0;
  float vx = 0;
  float vy = 0;
  float vz = 0;
  Tick since = 0;

  Position velocity() const { return {vx, vy, vz}; }
  bool is_moving() const { return velocity() != Position(); }
  /// At a whole tick, this is the server's `pos` to the last bit.
  Position at(double tick) const {
    const double ticks = tick - static_cast<double>(static_cast<int64>(since));
    const auto along = [ticks](double start, double speed) {
      const double way = speed * ticks;  // Exact, and so safe to fuse, for legs under 2^29 ticks.
      return static_cast<float>(start + way);
    };
    return {along(x, vx), along(y, vy), along(z, vz)};
  }

  friend bool operator==(const Motion&, const Motion&) = default;
};

struct Path {
  std::string name;
  TArray<Position> points;
  double length = 0;  ///< From the first point to the last.
};

}  // namespace lasthit
