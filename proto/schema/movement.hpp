// The descriptions of orders, paths and motion.
#pragma once

#include "proto/schema/query.hpp"

namespace lasthit {

inline constexpr Rule path_points{.most_items = limits::path_points};

constexpr void describe(Is<Go> auto& m, auto&& field) {
  field({"to", 1}, m.to, {.most_items = limits::waypoints}, "Walk through these positions");
  field({"path", 2}, m.path, name_range, "Be put on this path, and walk along it");
  field({"at", 3}, m.at, {}, "With path, the distance from its start");
  field({"loop", 4}, m.loop, {}, "With path, go on from its last point to its first");
  field({"direction", 5}, m.direction, {}, "Walk this way until told otherwise");
  field({"chase", 6}, m.chase, id_range, "Chase this monster, or the nearest that matches");
  field({"stop_distance", 7}, m.stop_distance, {}, "With chase, halt this close; by default 0");
  field({"every", 8}, m.every_ticks, period_range, "With chase, ticks between aims; by default 10");
  field({"offset", 9}, m.offset, {}, "With chase, how far the goal lies from the target");
}

constexpr void describe(Is<Motion> auto& m, auto&& field) {
  constexpr int64 fastest = int64{limits::speed} * (100 + limits::most_speed_percent) / 100;
  constexpr Rule velocity_range = required({-fastest, fastest});
  field({"x", 1}, m.x, required(coordinate_range), "Where it was at the tick since");
  field({"y", 2}, m.y, required(coordinate_range), "The second coordinate");
  field({"z", 3}, m.z, required(coordinate_range), "The third coordinate");
  field({"vx", 4}, m.vx, velocity_range, "What each tick adds to x");
  field({"vy", 5}, m.vy, velocity_range, "What each tick adds to y");
  field({"vz", 6}, m.vz, velocity_range, "What each tick adds to z");
  field({"since", 7}, m.since, required(), "The tick at which the leg began, or 0 if it stands");
}

constexpr void describe(Is<Path> auto& m, auto&& field) {
  field("name", m.name, name_range, "The path's name");
  field("points", m.points, path_points, "Its corners, in order");
  field("length", m.length, {}, "From the first point to the last");
}

}  // namespace lasthit
