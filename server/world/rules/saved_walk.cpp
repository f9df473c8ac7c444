#include "server/world/rules/leg.hpp"
#include "server/world/rules/movement.hpp"

namespace lasthit {
namespace {

/// Whether the rules could go on from here, and keep the monster within the world.
bool is_possible(const Walk& walk, const Motion& leg, Tick now, bool is_living) {
  const bool walks = walk.speed > 0 && !walk.is_halted();
  const bool has_its_line =
      walk.is_on_path() ? !walk.from : !walk.route || walk.joins_at < walk.route->points().Num();
  const bool is_timely = walk.since <= now && leg.since <= now &&
                         (walks ? walk.turns_at > now : walk.turns_at == 0) &&
                         (!walk.chase || !is_living || walk.chase->next_aim > now);
  const bool has_heading = walk.kind != Walk::Kind::Direction || walk.towards != Position();
  return has_its_line && is_timely && has_heading &&
         (!leg.is_moving() || (walks && stays_in_range(leg, walk.turns_at - 1)));
}

}  // namespace

SavedWalk Movement::saved(Slot slot) const {
  const Columns& columns = monsters_->columns();
  const Walk& walk = *columns.go.find(slot);
  Go order = walk.order(now());
  order.at.reset();
  if (order.to) order.to = walk.route->points();
  return {columns.id[slot],
          MoveTemp(order),
          walk.joins_at,
          walk.from,
          walk.towards,
          walk.distance,
          walk.since,
          walk.turns_at,
          walk.chase ? walk.chase->next_aim : 0,
          walk.chase && walk.chase->has_walked,
          columns.pos.motion(slot)};
}

bool Movement::restore(Slot slot, const SavedWalk& saved) {
  const Go& order = saved.order;
  const bool is_order =
      order.path ? paths_.find(*order.path) != nullptr : order.to || order.direction || order.chase;
  if (!is_order || has_order(slot)) return false;
  Walk& walk = add_walk(slot, order);
  walk.joins_at = saved.joins_at;
  walk.from = saved.from;
  walk.towards = saved.towards;
  walk.distance = saved.distance;
  walk.speed = speed_of(slot);
  walk.since = saved.since;
  walk.turns_at = saved.turns_at;
  if (walk.chase) {
    walk.chase->next_aim = is_living(slot) ? saved.next_aim : 0;
    walk.chase->has_walked = saved.has_walked;
  }
  if (!is_possible(walk, saved.leg, now(), is_living(slot)) ||
      saved.leg.at(static_cast<double>(now())) != monsters_->columns().pos.get(slot))
    return false;
  monsters_->set_motion(slot, saved.leg, Footing::Kept);
  reschedule(slot, walk);
  return true;
}

}  // namespace lasthit
