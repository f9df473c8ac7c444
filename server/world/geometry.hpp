// Distance, exactly as the protocol computes it.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

inline double distance_squared(Position a, Position b) {
  const double dx = double{a.x} - b.x;
  const double dy = double{a.y} - b.y;
  const double dz = double{a.z} - b.z;
  return ((dx * dx) + (dy * dy)) + (dz * dz);
}

struct Sphere {
  Position centre;
  double radius = 0;

  double radius_squared() const { return radius * radius; }
  bool holds(Position pos) const { return distance_squared(pos, centre) <= radius_squared(); }
};

}  // namespace lasthit
