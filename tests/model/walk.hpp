// One monster's order, followed by plain small steps in doubles. It knows nothing of legs.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

namespace lasthit::model {

using Json = nlohmann::json;
using Int = std::int64_t;
using Position = std::array<float, 3>;
using Point = std::array<double, 3>;
using Points = std::vector<Position>;

inline Point exactly(const Position& pos) { return {pos[0], pos[1], pos[2]}; }
inline Position rounded(const Point& point) {
  return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}
inline double gap(const Point& a, const Point& b) {
  return std::sqrt(std::pow(a[0] - b[0], 2) + std::pow(a[1] - b[1], 2) + std::pow(a[2] - b[2], 2));
}
inline Point stepped(Point from, const Point& to, double step) {
  const double whole = gap(from, to);
  if (step >= whole) return to;
  for (std::size_t axis = 0; axis < 3; ++axis)
    from.at(axis) += (to.at(axis) - from.at(axis)) / whole * step;
  return from;
}
inline double length_of(Point from, const Points& points) {
  double length = 0;
  for (const Position& to : points) length += gap(std::exchange(from, exactly(to)), exactly(to));
  return length;
}

struct Walk {
  Json order;  ///< As it was given.
  Point place{};
  Points points;  ///< The waypoints that are left, or the path. A loop ends with its first point.
  double at = 0;
  Point direction{};
  std::optional<Point> goal;  ///< Of a chaser that is on its way.
  Int next_aim = 0;
  bool has_walked = false;

  bool is(const char* kind) const { return order.contains(kind); }
  bool loops() const { return order.value("loop", false); }
  double path_length() const { return length_of(exactly(points[0]), points); }

  Json shown() const {
    if (is("to")) return {{"to", points}};
    if (!is("path")) return order;
    Json go = {{"path", order["path"]}, {"at", at}};
    if (loops()) go["loop"] = true;
    return go;
  }
  std::optional<double> remaining() const {
    if (is("to")) return length_of(place, points);
    return is("path") && !loops() ? std::optional(path_length() - at) : std::nullopt;
  }

  void put_on_path() {
    at = loops() ? std::fmod(at, path_length()) : std::min(at, path_length());
    place = exactly(points[0]);
    Points ahead = points;
    walk_through(ahead, at);
  }
  /// True if it arrives.
  bool step(double speed) {
    if (is("to")) return walk_through(points, speed);
    if (is("chase")) return goal && close_in(speed);
    if (is("direction")) {
      go_straight(speed);
      return false;
    }
    at += speed;
    put_on_path();
    return !loops() && at == path_length();
  }

 private:
  bool walk_through(Points& ahead, double left) {
    for (; !ahead.empty(); ahead.erase(ahead.begin())) {
      const double way = gap(place, exactly(ahead[0]));
      place = stepped(place, exactly(ahead[0]), left);
      if ((left -= way) < 0) return false;
    }
    return true;
  }
  bool close_in(double speed) {
    const double way = gap(place, *goal) - order.value("stop_distance", 0.0);
    place = stepped(place, *goal, std::min(way, speed));
    has_walked = way > speed;
    if (!has_walked) goal.reset();
    return !has_walked;
  }
  void go_straight(double speed) {
    double share = speed / gap(direction, {});
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double step = direction.at(axis);
      if (step != 0) share = std::min(share, ((step > 0 ? 1e9 : -1e9) - place.at(axis)) / step);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) place.at(axis) += direction.at(axis) * share;
  }
};

}  // namespace lasthit::model
