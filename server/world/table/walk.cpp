#include "server/world/table/walk.hpp"

#include "proto/schema/order_key.hpp"

namespace lasthit {
namespace {

double distance_to_edge(Position from, Vector heading) {
  const auto along = [](double start, double step) {
    if (step == 0) return std::numeric_limits<double>::max();
    return (std::copysign(limits::coordinate, step) - start) / step;
  };
  return std::min({along(from.x, heading.x), along(from.y, heading.y), along(from.z, heading.z)});
}

/// The position on the way to the goal where a `near` query of this radius first finds a monster.
Position entry_point(Position from, Position goal, double radius) {
  const Vector back = Vector::between(goal, from).unit();
  const double grain = std::max(Vector::of(goal).extent(), radius) * 0x1p-25;
  for (double within = 0; within < radius; within = (2 * within) + grain) {
    const Position pos = (Vector::of(goal) + (back * (radius - within))).rounded();
    if (distance_squared(pos, goal) <= radius * radius) return pos;
  }
  return goal;
}

}  // namespace

Go Walk::order(Tick now) const {
  switch (kind) {
    case Kind::Waypoints:
      return {.to = TArray<Position>(
                  std::span(route->points()).subspan(static_cast<std::size_t>(waypoint(now))))};
    case Kind::Path:
      return {.path = route->name(), .at = std::min(distance_at(now), route->length())};
    case Kind::Loop:
      return {.path = route->name(), .at = std::fmod(distance_at(now), route->lap()), .loop = true};
    case Kind::Direction:
      return {.direction = towards};
    case Kind::Chase:
      break;
  }
  return {.chase = chase->prey ? Quarry(chase->prey->where) : Quarry(chase->target),
          .stop_distance = chase->stop_distance,
          .every_ticks = chase->every_ticks,
          .offset = chase->offset};
}

std::optional<double> Walk::remaining(Tick now) const {
  if (kind != Kind::Waypoints && kind != Kind::Path) return std::nullopt;
  const double whole =
      from ? way_to_route().length() + (route->length() - route->distance_to(joins_at))
           : route->length();
  return std::max(0.0, whole - distance_at(now));
}

int32 Walk::waypoint(Tick now) const {
  return from ? joins_at
              : std::min(route->point_after(distance_at(now)), route->points().Num() - 1);
}

void Walk::advance(Tick now) {
  if (chase && from && speed > 0 && now > since) chase->has_walked = true;
  distance = distance_at(now);
  since = now;
  if (kind == Kind::Loop && distance >= route->lap()) distance = std::fmod(distance, route->lap());
  if (kind != Kind::Waypoints || !from) return;
  if (const double beyond = distance - way_to_route().length(); beyond >= 0) {
    distance = route->distance_to(joins_at) + beyond;
    from.reset();
  }
}

Stretch Walk::stretch() const {
  if (!from) return is_at_end() ? Stretch{Vector::of(end())} : route->stretch_at(distance);
  const Vector way = kind == Kind::Waypoints ? way_to_route()
                     : kind == Kind::Chase   ? Vector::between(*from, towards)
                                             : Vector::of(towards);
  const Vector heading = way.unit();
  const double length = kind == Kind::Direction ? distance_to_edge(*from, heading)
                        : kind == Kind::Chase   ? way.length() - chase->stop_distance.value_or(0)
                                                : way.length();
  return {Vector::of(*from) + (heading * distance), heading, length - distance};
}

bool Walk::is_at_end() const {
  if (!route) return stretch().left <= 0;
  return !from && kind != Kind::Loop && distance >= route->length();
}

Position Walk::end() const {
  if (route) return route->points().Last();
  if (chase) return entry_point(*from, towards, chase->stop_distance.value_or(0));
  const Vector heading = Vector::of(towards).unit();
  return (Vector::of(*from) + (heading * distance_to_edge(*from, heading))).rounded();
}

}  // namespace lasthit
