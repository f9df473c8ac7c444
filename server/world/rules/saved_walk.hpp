// All that there is to know of one monster's walk, as plain values.
#pragma once

#include "proto/schema/movement.hpp"

namespace lasthit {

/// The members after `order` are those of Walk and Chase.
struct SavedWalk {
  Id monster = 0;
  Go order;  ///< With all of its waypoints, and no `at`.
  int32 joins_at = 0;
  std::optional<Position> from;
  Position towards;
  double distance = 0;
  Tick since = 0;
  Tick turns_at = 0;
  Tick next_aim = 0;
  bool has_walked = false;
  Motion leg;
};

constexpr void describe(Is<SavedWalk> auto& m, auto&& field) {
  field({"monster", 1}, m.monster, id_range, "The monster that walks");
  field({"order", 2}, m.order, {}, "Its order, with the waypoints that it has passed");
  field({"joins_at", 3}, m.joins_at, {0, limits::waypoints},
        "The waypoint to which its own line leads");
  field({"from", 4}, m.from, {}, "The start of its own line, while it is on that");
  field({"towards", 5}, m.towards, {}, "Its direction, or the goal of its chase");
  field({"distance", 6}, m.distance, {0, limits::id}, "How far it had come at the tick since");
  field({"since", 7}, m.since, {}, "The tick of that distance");
  field({"turns_at", 8}, m.turns_at, {}, "When it next turns or halts, or 0");
  field({"next_aim", 9}, m.next_aim, {}, "When a chaser next aims");
  field({"has_walked", 10}, m.has_walked, {}, "Whether a chaser has walked since it last stood");
  field({"leg", 11}, m.leg, {}, "Its motion");
}

}  // namespace lasthit
