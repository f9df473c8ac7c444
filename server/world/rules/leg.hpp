// From where a walker is, in doubles, to the leg of floats that others see.
#pragma once

#include <lasthit/proto/movement.hpp>

#include "server/world/table/vector.hpp"

namespace lasthit {

inline Motion leg_from(Position start, Position velocity, Tick now) {
  return {start.x,
          start.y,
          start.z,
          velocity.x,
          velocity.y,
          velocity.z,
          velocity != Position() ? now : 0};
}

/// Whether rounding alone can have taken the leg so far from the exact position.
inline bool is_within_rounding(const Motion& leg, Tick now, Position exact) {
  const double scale = std::max(Vector{leg.x, leg.y, leg.z}.extent(), Vector::of(exact).extent());
  return Vector::between(leg.at(static_cast<double>(now)), exact).extent() <= scale * 0x1p-22;
}

inline bool stays_in_range(const Motion& leg, Tick last) {
  return Vector::of(leg.at(static_cast<double>(last))).extent() <= limits::coordinate;
}

/// On a long leg, a velocity that was rounded up can lead past the edge of the world.
inline Motion slowed_to_range(const Motion& leg, Tick now, Tick last) {
  const Position start = leg.at(static_cast<double>(now));
  const auto slowed = [ticks = static_cast<double>(last - now)](float from, float speed) {
    const double most = (std::copysign(limits::coordinate, speed) - from) / ticks * (1 - 0x1p-22);
    return std::abs(most) < std::abs(speed) ? static_cast<float>(most) + 0.0F : speed;
  };
  return leg_from(start,
                  {slowed(start.x, leg.vx), slowed(start.y, leg.vy), slowed(start.z, leg.vz)}, now);
}

}  // namespace lasthit
