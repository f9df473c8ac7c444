// The shapes that `near` asks for.
#pragma once

#include <cmath>
#include <numbers>

#include "proto/schema/order_key.hpp"

namespace lasthit {

struct Sphere {
  Position centre;
  double radius = 0;

  double radius_squared() const { return radius * radius; }
  bool holds(Position pos) const { return distance_squared(pos, centre) <= radius_squared(); }
};

/// For 0 to pi radians, by its Taylor series. The C library's differs between machines.
constexpr double cosine(double radians) {
  double sum = 1;
  for (int power = 32; power > 0; power -= 2) {
    sum = 1 - (sum * radians * radians / (power * (power - 1)));
  }
  return sum;
}

class Cone {
 public:
  /// `degrees` is the full width.
  Cone(Position centre, Position facing, double degrees)
      : centre_(centre),
        facing_(facing),
        facing_length_(std::sqrt(distance_squared(facing, {}))),
        least_cosine_(cosine(degrees * std::numbers::pi / 360) - 1e-9) {}

  bool holds(Position pos) const {
    const double along =
        (((double{pos.x} - centre_.x) * facing_.x) + ((double{pos.y} - centre_.y) * facing_.y)) +
        ((double{pos.z} - centre_.z) * facing_.z);
    return along >= least_cosine_ * std::sqrt(distance_squared(pos, centre_)) * facing_length_;
  }

 private:
  Position centre_;
  Position facing_;
  double facing_length_;
  double least_cosine_;
};

}  // namespace lasthit
