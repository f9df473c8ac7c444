// How a chaser aims.
#include "proto/schema/hasher.hpp"
#include "server/world/rules/movement.hpp"

namespace lasthit {

std::shared_ptr<const Prey> Movement::share_prey(const Filter& where) {
  Filter kept = where;
  const FlagTable& flags = monsters_->flags();
  for (std::optional<FlagNames>* names : {&kept.flags, &kept.not_flags}) {
    if (*names) *names = flags.names_of(flags.bits_of(**names));
  }
  const uint64 hash = Hasher().add(kept).hash();
  if (!last_prey_ || last_prey_->hash != hash || last_prey_->where != kept)
    last_prey_ = std::make_shared<Prey>(Prey{MoveTemp(kept), hash});
  return last_prey_;
}

const Prey* Movement::prey_of(Slot slot) const {
  const Walk* const walk = monsters_->columns().go.find(slot);
  return walk != nullptr && walk->chase ? walk->chase->prey.get() : nullptr;
}

void Movement::aim(Slot slot) {
  Walk& walk = walk_of(slot);
  if (const Prey* const prey = walk.chase->prey.get()) {
    hunters_.Add({prey->hash, slot});
    return;
  }
  const Slot target = monsters_->find_living(walk.chase->target);
  if (target == INDEX_NONE) return stop(slot);
  head_for(slot, walk, monsters_->columns().pos.get(target));
}

/// It is asked before each chaser joins, so only the last can differ from the first.
bool Movement::may_sway_aims(Slot slot) const {
  if (!arrivals_.IsEmpty() || hunters_[0].first != hunters_.Last().first) return true;
  const Prey* const prey = prey_of(hunters_[0].second);
  if (prey == nullptr || prey->hash != hunters_[0].first || prey->where.going) return true;
  Filter anywhere = prey->where;
  anywhere.near.reset();
  const Skip nobody;
  return CompiledFilter(*monsters_, anywhere, {}, nobody).matches(slot);
}

void Movement::aim_hunters() {
  // A later entry of the same request may have given one of them another order.
  hunters_.RemoveAll([this](const auto& hunter) {
    const Prey* const prey = prey_of(hunter.second);
    return prey == nullptr || prey->hash != hunter.first;
  });
  const auto hash_of = [](const auto& hunter) { return hunter.first; };
  if (!std::ranges::is_sorted(hunters_, {}, hash_of)) hunters_.Sort();
  for (std::span<const std::pair<uint64, Slot>> rest = hunters_; !rest.empty();) {
    const auto pack = std::ranges::equal_range(rest, rest[0].first, {}, hash_of);
    NearestMatch nearest(*monsters_, prey_of(rest[0].second)->where,
                         static_cast<int32>(pack.size()));
    for (const auto& [hash, slot] : pack) head_for(slot, walk_of(slot), nearest.find(slot));
    ++searches_;
    rest = rest.subspan(pack.size());
  }
  hunters_.Reset();
}

void Movement::head_for(Slot slot, Walk& walk, std::optional<Position> target) {
  constexpr int32 usual_period = 10;
  Chase& chase = *walk.chase;
  chase.next_aim = now() + static_cast<Tick>(chase.every_ticks.value_or(usual_period));
  const Position here = monsters_->columns().pos.get(slot);
  const Position goal =
      target ? (Vector::of(*target) + Vector::of(chase.offset.value_or(Position()))).rounded()
             : here;
  if (target && walk.from && walk.towards == goal) return reschedule(slot, walk);

  walk.advance(now());
  walk.towards = goal;
  walk.distance = 0;
  if (!Sphere{goal, chase.stop_distance.value_or(0)}.holds(here)) {
    walk.from = here;
    return steer(slot, walk, Footing::Kept);
  }
  if (std::exchange(chase.has_walked, false) && target)
    arrivals_.Add(monsters_->columns().id[slot]);
  walk.from.reset();
  walk.turns_at = 0;
  halt(slot, here);
  reschedule(slot, walk);
}

}  // namespace lasthit
