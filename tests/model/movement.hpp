// Paths, orders and a tick's walking, for every monster in turn.
#pragma once

#include "tests/model/query.hpp"

namespace lasthit::model {

/// Each method adds the ids of those that arrive to `arrivals`.
struct Movement {
  void give(Monster& m, const Json& order) const {
    m.walk.reset();
    if (order.empty()) return;
    Walk& walk = m.walk.emplace(Walk{order, exactly(m.pos), read_points(member(order, "to"))});
    if (walk.is("direction")) walk.direction = exactly(read_position(order["direction"]));
    if (!walk.is("path")) return;
    walk.points = paths.at(order["path"]);
    if (walk.loops()) walk.points.push_back(walk.points[0]);
    walk.at = std::min(order.value("at", 0.0), walk.path_length());
    walk.put_on_path();
  }

  /// After it is given an order, has been put somewhere else, or has respawned.
  void set_out(Monsters& monsters, Monster& m, Int tick) {
    if (!m.walk || m.hp == 0) return;
    if (m.walk->is("path")) m.pos = rounded(m.walk->place);
    if (m.walk->is("chase")) m.walk->goal.reset();
    if (!m.walk->is("path")) m.walk->place = exactly(m.pos);
    if (m.walk->is("chase")) aim(monsters, m, tick);
  }
  /// The same for several at once, of whom the chasers go last.
  void set_out(Monsters& monsters, const std::vector<Int>& ids, Int tick) {
    for (const bool chasers : {false, true}) {
      for (const Int id : ids) {
        Monster& m = monsters.at(id);
        if (m.walk && m.walk->is("chase") == chasers) set_out(monsters, m, tick);
      }
    }
  }
  void follow_move(Monsters& monsters, Monster& m, Int tick) {
    if (m.walk && m.walk->is("path")) m.walk.reset();
    set_out(monsters, m, tick);
  }

  void step(Monsters& monsters) {
    for (auto& [id, m] : monsters) {
      if (!m.walk || m.hp == 0 || m.stride() == 0) continue;
      const bool arrives = m.walk->step(m.stride());
      m.pos = rounded(m.walk->place);
      if (arrives) arrivals.insert(id);
      if (arrives && !m.walk->is("chase")) m.walk.reset();
    }
  }
  void aim_those_due(Monsters& monsters, Int tick) {
    for (auto& [id, m] : monsters) {
      if (m.walk && m.hp > 0 && m.walk->next_aim == tick) aim(monsters, m, tick);
    }
  }

  void aim(Monsters& monsters, Monster& m, Int tick) {
    const Json chase = m.walk->order["chase"];
    Json query = {{"count", 1}, {"where", {{"ids", {chase}}}}};
    if (chase.is_object()) {
      query.update({{"by", "distance"}, {"where", chase}});
      query["where"]["near"]["id"] = m.id;
      query["where"]["not_ids"].push_back(m.id);
    }
    const std::vector<Monster*> found = rank(monsters, query);
    if (found.empty() && !chase.is_object()) return m.walk.reset();

    Walk& walk = *m.walk;
    walk.next_aim = tick + walk.order.value("every", 10);
    walk.goal.reset();
    if (!found.empty()) {
      Point goal = exactly(read_position(member(walk.order, "offset")));
      for (std::size_t axis = 0; axis < 3; ++axis) goal.at(axis) += found[0]->pos.at(axis);
      // One that has halted stands on the edge, give or take rounding.
      if (gap(walk.place, goal) > walk.order.value("stop_distance", 0.0) + 1e-4) walk.goal = goal;
    }
    if (!walk.goal && std::exchange(walk.has_walked, false) && !found.empty())
      arrivals.insert(m.id);
  }

  std::map<std::string, Points> paths;
  std::set<Int> arrivals;
};

}  // namespace lasthit::model
