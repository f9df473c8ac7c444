// The shape that `near` asks for.
#pragma once

#include "proto/schema/order_key.hpp"

namespace lasthit {

struct Sphere {
  Position centre;
  double radius = 0;

  double radius_squared() const { return radius * radius; }
  bool holds(Position pos) const { return distance_squared(pos, centre) <= radius_squared(); }
};

}  // namespace lasthit
