// A point or a direction in doubles, in which walks are worked out. It uses only arithmetic and
// sqrt, which give the same bits on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/values.hpp>

namespace lasthit {

struct Vector {
  static Vector of(Position pos) { return {pos.x, pos.y, pos.z}; }
  static Vector between(Position from, Position to) {
    return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
  }

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator*(Vector a, double times) {
    return {a.x * times, a.y * times, a.z * times};
  }

  double length() const { return std::sqrt(((x * x) + (y * y)) + (z * z)); }
  /// The greatest size of any coordinate.
  double extent() const { return std::max({std::abs(x), std::abs(y), std::abs(z)}); }
  /// Zero stays zero.
  Vector unit() const {
    const double whole = length();
    return whole > 0 ? Vector{x / whole, y / whole, z / whole} : Vector();
  }
  /// The nearest position within the coordinates' range.
  Position rounded() const {
    const auto round = [](double value) {  // The sum turns -0 into 0.
      return static_cast<float>(std::clamp(value, -limits::coordinate, limits::coordinate)) + 0.0F;
    };
    return {round(x), round(y), round(z)};
  }

  double x = 0;
  double y = 0;
  double z = 0;
};

}  // namespace lasthit
