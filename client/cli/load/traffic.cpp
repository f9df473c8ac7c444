#include "client/cli/load/traffic.hpp"

#include <cmath>
#include <utility>

#include "client/cli/paging.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit::cli::load {
namespace {

constexpr Hp hardest_hit = 100;
/// A hit takes at most one part in so many of a monster's full HP.
constexpr Hp hits_to_fall = 50;
constexpr Hp hardest_cast = 5;
constexpr int64 turns_to_goal = 64;
constexpr int64 turns_an_execution = 8;
/// These two keep a long run from filling the server.
constexpr int32 most_poisoned = 10'000;
constexpr int32 most_spawned = 1'000;

constexpr auto mixed_round = [] {
  std::array<Action, 20> round{};
  round.fill(Action::Damage);
  round[1] = Action::Poison;
  round[3] = round[13] = Action::Query;
  round[5] = round[15] = Action::Heal;
  round[7] = Action::Spawn;
  return round;
}();

}  // namespace

Population list_population(Console& console) {
  Population all;
  for_each_monster(console, {}, [&all](const Monster& monster) {
    if (all.monsters.IsEmpty()) all.least = all.most = monster.pos;
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
      all.least.*axis = std::min(all.least.*axis, monster.pos.*axis);
      all.most.*axis = std::max(all.most.*axis, monster.pos.*axis);
    }
    all.monsters.Add({monster.id, monster.hp, monster.max_hp});
    all.places.Add({monster.id, monster.pos});
  });
  if (all.monsters.IsEmpty()) {
    throw std::runtime_error("the world has no living monsters to strike; spawn some first");
  }
  return all;
}

Traffic::Traffic(const Plan& plan, Population population)
    : plan_(plan),
      population_(std::move(population)),
      random_(plan.seed),
      executions_left_(population_.monsters.Num() / 2 / plan.batch) {
  const int64 monsters = population_.monsters.Num();
  for (int64 lane = 0; lane < plan.connections; ++lane) {
    const auto first = static_cast<int32>(monsters * lane / plan.connections);
    const auto end = static_cast<int32>(monsters * (lane + 1) / plan.connections);
    lanes_.Add({.first = first, .size = std::max(end - first, 1), .blast = somewhere()});
  }
  damage_.hits.SetNum(plan.batch);
  heal_.hits.SetNum(plan.batch);
}

Action Traffic::write(int32 connection, uint64 request_id, Bytes& out) {
  const auto put = [&](const auto& request) {
    write_request(out, {.id = request_id, .method = request.method, .epoch = plan_.epoch}, request);
  };
  Lane& lane = lanes_[connection];
  const Action action = choose(lane);
  switch (action) {
    case Action::Damage:
      put(damage(lane));
      break;
    case Action::Heal:
      put(heal(lane));
      break;
    case Action::DamageCast:
    case Action::HealCast:
      put(cast(lane, action));
      break;
    case Action::Poison:
      put(poison(lane));
      break;
    case Action::Spawn:
      put(Spawn{{NewMonster{.max_hp = 1'000, .pos = somewhere()}}});
      break;
    case Action::Despawn:
      put(Despawn{std::exchange(spawned_, {})});
      break;
    case Action::Query:
      put(query());
      break;
  }
  ++lane.turn;
  return action;
}

void Traffic::read(Action action, const ReplyReader& reply, HitCounts& hits) {
  const auto count_batch = [&](int32 missed) {
    hits.all += plan_.batch;
    hits.missed += missed;
  };
  if (action == Action::Damage) {
    const DamageResult result = reply.result<Damage>();
    count_batch(result.missing.Num());
    hits.kills += result.killed.Num();
  } else if (action == Action::Heal) {
    count_batch(reply.result<Heal>().missing.Num());
    hits.heals += plan_.batch;
  } else if (action == Action::DamageCast) {
    const CastResult result = reply.result<Cast>();
    count_batch(plan_.batch - result.targets.Num());
    hits.kills += result.killed ? result.killed->Num() : 0;
  } else if (action == Action::HealCast) {
    // It passes over the unhurt, so a short list says nothing of the dead.
    const int32 healed = reply.result<Cast>().targets.Num();
    hits.all += healed;
    hits.heals += healed;
  } else if (action == Action::Poison) {
    count_batch(reply.result<AddEffect>().missing.Num());
  } else if (action == Action::Spawn) {
    spawned_ += reply.result<Spawn>().ids;
  }
}

Action Traffic::choose(const Lane& lane) const {
  if (plan_.pattern == Pattern::Area)
    return lane.turn % 4 == 3 ? Action::HealCast : Action::DamageCast;
  if (plan_.pattern == Pattern::Execute)
    return lane.turn % 2 == 1 ? Action::HealCast : Action::DamageCast;
  const Action action = plan_.pattern == Pattern::Mixed
                            ? mixed_round[static_cast<std::size_t>(lane.turn) % mixed_round.size()]
                            : Action::Damage;
  if (action == Action::Damage && lane.worn.Num() > plan_.batch / 10) return Action::Heal;
  if (action == Action::Spawn && spawned_.Num() >= most_spawned) return Action::Despawn;
  return action;
}

// The standard's distributions differ between libraries, and a seed must not.
double Traffic::fraction() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

int32 Traffic::below(int64 bound) {
  return static_cast<int32>(((random_() >> 32U) * static_cast<uint64>(bound)) >> 32U);
}

int32 Traffic::pick(const Lane& lane) {
  if (plan_.pattern != Pattern::Focus) return lane.first + below(lane.size);
  // Zipf with exponent 1.5, by inverting its continuous form: the first 3 take half of the hits.
  const double root = 1 - (fraction() * (1 - (1 / std::sqrt(lane.size + 1.0))));
  return lane.first + std::min(static_cast<int32>(1 / (root * root)), lane.size) - 1;
}

Position Traffic::somewhere() {
  return population_.somewhere([this] { return fraction(); });
}

const Damage& Traffic::damage(Lane& lane) {
  for (Hit& hit : damage_.hits) {
    const int32 index = pick(lane);
    Row& monster = population_.monsters[index];
    const Hp blow = 1 + below(std::clamp<Hp>(monster.max_hp / hits_to_fall, 1, hardest_hit));
    if (blow >= monster.hp) lane.worn.Add(index);
    hit.id = monster.id;
    hit.amount = std::min(blow, monster.hp - 1);
    monster.hp -= hit.amount;
  }
  return damage_;
}

const Heal& Traffic::heal(Lane& lane) {
  for (Hit& hit : heal_.hits) {
    Row& monster = population_.monsters[lane.worn.IsEmpty() ? pick(lane) : lane.worn.Pop()];
    hit.id = monster.id;
    hit.amount = monster.hp = monster.max_hp;
  }
  return heal_;
}

Cast Traffic::cast(Lane& lane, Action action) {
  Cast request{.query = {.count = plan_.batch}};
  if (plan_.pattern == Pattern::Area) {
    if (lane.turn % turns_to_goal == 0) lane.goal = somewhere();
    const float step = 1 / static_cast<float>(turns_to_goal - (lane.turn % turns_to_goal));
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
      lane.blast.*axis = std::lerp(lane.blast.*axis, lane.goal.*axis, step);
    }
    request.query.by = OrderBy::Distance;
    request.query.where.near = Near{.pos = lane.blast};
  }
  if (action == Action::HealCast) {
    request.heal = limits::hp;
  } else if (plan_.pattern == Pattern::Execute && lane.turn % turns_an_execution == 0 &&
             executions_left_ > 0) {
    --executions_left_;
    request.damage = limits::hp;
  } else {
    request.damage = 1 + below(hardest_cast);
  }
  return request;
}

AddEffect Traffic::poison(const Lane& lane) {
  AddEffect request{.effect = {.name = "load-poison", .damage = 1, .every_ticks = 10, .times = 3}};
  const int32 reach = std::min(lane.size, most_poisoned / plan_.connections);
  while (request.ids.Num() < plan_.batch) {
    request.ids.Add(population_.monsters[lane.first + below(reach)].id);
  }
  return request;
}

Lowest Traffic::query() { return {{.by = below(4) == 0 ? OrderBy::Percent : OrderBy::Health}}; }

}  // namespace lasthit::cli::load
