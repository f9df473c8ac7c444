// A line through some points, with each point's distance along it: a path, or the waypoints of one
// order. All monsters on a path share its route.
#pragma once

#include "server/world/table/vector.hpp"

namespace lasthit {

/// What lies ahead of a walker until it next turns or halts.
struct Stretch {
  Vector point;    ///< Where it is.
  Vector heading;  ///< A unit vector.
  double left = 0;
};

class Route {
 public:
  explicit Route(TArray<Position> points, std::string name = {})
      : points_(MoveTemp(points)), name_(MoveTemp(name)) {
    marks_.Reserve(points_.Num() + 1);
    marks_.Add(0);
    for (int32 at = 0; at < points_.Num(); ++at) marks_.Add(marks_.Last() + side(at).length());
  }

  const std::string& name() const { return name_; }
  const TArray<Position>& points() const { return points_; }
  double distance_to(int32 point) const { return marks_[point]; }
  double length() const { return marks_.Last(1); }
  /// With the way back from the last point to the first.
  double lap() const { return marks_.Last(); }

  /// The index of the first point that lies beyond this distance.
  int32 point_after(double distance) const {
    return static_cast<int32>(std::ranges::upper_bound(marks_, distance) - marks_.begin());
  }
  /// For a distance of less than a lap.
  Stretch stretch_at(double distance) const {
    const int32 from = point_after(distance) - 1;
    const Vector heading = side(from).unit();
    return {Vector::of(points_[from]) + (heading * (distance - marks_[from])), heading,
            marks_[from + 1] - distance};
  }

 private:
  Vector side(int32 from) const {
    return Vector::between(points_[from], points_[from + 1 < points_.Num() ? from + 1 : 0]);
  }

  TArray<Position> points_;
  TArray<double> marks_;
  std::string name_;
};

}  // namespace lasthit
