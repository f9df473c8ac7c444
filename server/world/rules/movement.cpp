#include "server/world/rules/movement.hpp"

#include "server/world/rules/leg.hpp"

namespace lasthit {
namespace {

/// The longest is some centuries, after which the walker only takes its bearings.
Tick ticks_to_cover(double distance, double speed) {
  return static_cast<Tick>(std::clamp(std::ceil(distance / speed), 1.0, 0x1p40));
}

}  // namespace

// Orders.

void Movement::give(Slot slot, const Go& order) {
  if (!order.to && !order.path && !order.direction && !order.chase) return stop(slot);
  drop_walk(slot);
  Walk& walk = add_walk(slot, order);
  if (is_living(slot)) set_out(slot, walk);
}

void Movement::stop(Slot slot) {
  if (!has_order(slot)) return;
  drop_walk(slot);
  halt(slot, monsters_->columns().pos.get(slot));
}

void Movement::follow_jump(Slot slot) {
  if (!has_order(slot)) return;
  Walk& walk = walk_of(slot);
  if (walk.is_on_path()) return stop(slot);
  if (!is_living(slot)) return;
  walk.advance(now());
  if (walk.route) walk.joins_at = walk.waypoint(now());
  set_out(slot, walk);
}

void Movement::follow_speed(Slot slot) {
  if (!has_order(slot)) return;
  Walk& walk = walk_of(slot);
  if (walk.speed == speed_of(slot)) return;
  walk.advance(now());
  walk.speed = speed_of(slot);
  if (!walk.is_halted()) steer(slot, walk, Footing::Kept);
}

void Movement::follow_respawn(Slot slot) {
  if (has_order(slot)) set_out(slot, walk_of(slot));
}

double Movement::speed_of(Slot slot) const {
  if (!is_living(slot)) return 0;
  const Modifiers modifiers = monsters_->columns().effects.get(slot).modifiers;
  return double{monsters_->columns().speed.get(slot)} *
         ((100 + modifiers.slow) * (100 + modifiers.haste)) / 10'000;
}

/// It stands still until it sets out.
Walk& Movement::add_walk(Slot slot, const Go& order) {
  using enum Walk::Kind;
  Walk& walk = *(monsters_->change_walk(slot) = std::make_unique<Walk>());
  walk.since = now();
  if (order.path) {
    walk.kind = order.loop == true ? Loop : Path;
    walk.route = paths_.find(*order.path);
    walk.distance = std::min(order.at.value_or(0),
                             walk.kind == Loop ? walk.route->lap() : walk.route->length());
  } else if (order.to) {
    walk.route = std::make_shared<Route>(*order.to);
    walk.from = monsters_->columns().pos.get(slot);
  } else if (order.direction) {
    walk.kind = Direction;
    walk.towards = *order.direction;
  } else {
    const Filter* const where = std::get_if<Filter>(&*order.chase);
    walk.kind = Chase;
    walk.chase = {{where != nullptr ? 0 : std::get<Id>(*order.chase),
                   where != nullptr ? share_prey(*where) : nullptr, order.stop_distance,
                   order.every_ticks, order.offset}};
  }
  monsters_->note_edit(slot);
  ++size_;
  return walk;
}

/// Leaves the monster on its leg.
void Movement::drop_walk(Slot slot) {
  if (!has_order(slot)) return;
  wake_at(slot, walk_of(slot), 0);
  monsters_->change_walk(slot).reset();
  monsters_->note_edit(slot);
  --size_;
}

/// From where it stands, or from its place on its path.
void Movement::set_out(Slot slot, Walk& walk) {
  walk.since = now();
  walk.speed = speed_of(slot);
  if (walk.chase) {
    walk.from.reset();
    return aim(slot);
  }
  if (!walk.is_on_path()) {
    walk.from = monsters_->columns().pos.get(slot);
    walk.distance = 0;
  }
  walk.advance(now());
  if (walk.is_on_path()) monsters_->set_pos(slot, walk.stretch().point.rounded());
  steer(slot, walk, Footing::Kept);
}

// Legs.

/// Puts it on the leg that its walk calls for. The old one stays if it would serve as well.
void Movement::steer(Slot slot, Walk& walk, Footing footing) {
  const Stretch stretch = walk.stretch();
  const Position exact = stretch.point.rounded();
  const Position velocity =
      stretch.left > 0 ? (stretch.heading * walk.speed).rounded() : Position();
  walk.turns_at = walk.speed > 0 ? now() + ticks_to_cover(stretch.left, walk.speed) : 0;

  const Motion old = monsters_->columns().pos.motion(slot);
  const bool is_close = is_within_rounding(old, now(), exact);
  const Position start =
      is_close && footing == Footing::Kept ? old.at(static_cast<double>(now())) : exact;
  Motion leg = is_close && old.velocity() == velocity ? old : leg_from(start, velocity, now());
  if (leg.is_moving() && !stays_in_range(leg, walk.turns_at - 1))
    leg = slowed_to_range(leg, now(), walk.turns_at - 1);
  if (leg != old) monsters_->set_motion(slot, leg, footing);
  reschedule(slot, walk);
}

bool Movement::turn(Slot slot, Walk& walk) {
  walk.advance(now());
  if (!walk.is_at_end()) {
    steer(slot, walk, Footing::Exact);
    return false;
  }
  halt(slot, walk.end(), Footing::Exact);
  if (walk.route) {
    drop_walk(slot);
    return true;
  }
  walk.from.reset();
  walk.turns_at = 0;
  reschedule(slot, walk);
  return walk.chase && std::exchange(walk.chase->has_walked, false);
}

void Movement::halt(Slot slot, Position pos, Footing footing) {
  const Motion still = leg_from(pos, {}, 0);
  if (still != monsters_->columns().pos.motion(slot)) monsters_->set_motion(slot, still, footing);
}

// Time.

int32 Movement::step() {
  const TArray<Id> due = schedule_.take(now());
  TArray<std::pair<Slot, Walk*>> walkers;
  walkers.Reserve(due.Num());
  // In a large world each step of a look-up misses the cache, so all take each step together.
  for (const Id id : due) walkers.Add({monsters_->find(id), nullptr});
  for (auto& [slot, walk] : walkers) {
    prefetch_bytes(walk = &walk_of(slot), sizeof(Walk));
    monsters_->columns().pos.prefetch(slot);
  }
  for (const auto& [slot, walk] : walkers) {
    walk->wakes_at = 0;
    if (walk->chase) Detail::Prefetch(&*walk->chase);
  }

  TArray<Slot> aiming;
  for (const auto& [slot, walk] : walkers) {
    if (walk->chase && walk->chase->next_aim == now()) {
      walk->chase->next_aim = 0;
      aiming.Add(slot);
    }
    if (walk->turns_at == now() && turn(slot, *walk)) arrivals_.Add(monsters_->columns().id[slot]);
  }
  tell_arrivals();
  // Those that chase an id go first, since they may lose their orders, which a filter can see.
  for (const Slot slot : aiming) aim(slot);
  finish_aims();
  return due.Num();
}

void Movement::reschedule(Slot slot, Walk& walk) {
  const Tick aim = walk.chase ? walk.chase->next_aim : 0;
  if (walk.chase && aim == 0) return;  // It is about to aim.
  wake_at(slot, walk,
          aim == 0 || (walk.turns_at != 0 && walk.turns_at < aim) ? walk.turns_at : aim);
}

/// A tick of 0 is never.
void Movement::wake_at(Slot slot, Walk& walk, Tick tick) {
  if (walk.wakes_at == tick) return;
  if (walk.wakes_at != 0) {
    schedule_.cancel({walk.wakes_at, walk.schedule_index}, [this](Id moved, int32 index) {
      walk_of(monsters_->find(moved)).schedule_index = index;
    });
  }
  walk.wakes_at = tick;
  if (tick != 0) walk.schedule_index = schedule_.add(tick, monsters_->columns().id[slot]).index;
}

void Movement::tell_arrivals() {
  if (events_->wants(EventKind::Arrive)) {
    arrivals_.Sort();
    for (const Id id : arrivals_)
      events_->add({.kind = EventKind::Arrive,
                    .id = id,
                    .pos = monsters_->columns().pos.get(monsters_->find(id))});
  }
  arrivals_.Reset();
}

}  // namespace lasthit
