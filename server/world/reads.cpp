#include "server/world/reads.hpp"

namespace lasthit {

GetResult answer(const World& world, const Get& request) {
  GetResult result{.tick = world.tick()};
  for (const Id id : request.ids) {
    if (const Slot slot = world.monsters().find_living(id); slot != INDEX_NONE) {
      result.monsters.Add(world.monsters().monster(slot));
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

ListResult answer(const World& world, const List& request) {
  const MonsterTable& monsters = world.monsters();
  ListResult result{.tick = world.tick(), .last_death = world.last_death()};
  monsters.id_order().for_each(
      request.after, request.waiting ? Among::All : Among::Living, [&](Id id) {
        return result.monsters.Add(monsters.monster(monsters.find(id))) + 1 < request.count;
      });
  return result;
}

LowestFullResult answer(const World& world, const LowestFull& request) {
  LowestFullResult result{.tick = world.tick()};
  for (const Slot slot : world.queries().answer(request.query)) {
    result.monsters.Add(world.monsters().monster(slot));
  }
  return result;
}

HeapResult answer(const World& world, const Heap& /*request*/) {
  HeapResult result{.tick = world.tick()};
  for (const RankKey key : world.monsters().ranking().heap()) {
    result.heap.Add(world.monsters().columns().row(key.slot()));
  }
  return result;
}

LowestResult answer(const World& world, const Lowest& request) {
  return {world.tick(), rows_of(world, request.query)};
}

DeathsResult answer(const World& world, const Deaths& request) {
  DeathPage page = world.deaths().page(request.after, world.last_death(), request.count);
  return {world.tick(), MoveTemp(page.deaths), page.missed};
}

ListEffectsResult answer(const World& world, const ListEffects& request) {
  return {world.tick(), world.effects().on(request.id)};
}

TArray<Row> rows_of(const World& world, const Query& query) {
  const std::span<const Slot> slots = world.queries().answer(query);
  TArray<Row> rows;
  rows.Reserve(static_cast<int32>(slots.size()));
  for (const Slot slot : slots) rows.Add(world.monsters().columns().row(slot));
  return rows;
}

TArray<Id> choose_targets(const World& world, const Cast& cast) {
  const std::optional<Near>& near = cast.query.where.near;
  const Source caster = near && near->id == cast.source ? cast.source : Source();
  if (caster && world.monsters().find_living(*caster) == INDEX_NONE) return {};

  Query query = cast.query;
  Skip skip{.unhurt = cast.heal.has_value(), .type = DamageType::of(cast.type), .pure = cast.pure};
  if (cast.damage) {
    skip.is_immune = [&world, pure = cast.pure](Slot slot, const DamageType& type) {
      return world.is_immune(slot, type, pure);
    };
    std::optional<TArray<Id>>& spared = query.where.not_ids;
    if (caster) (spared ? *spared : spared.emplace()).Add(*caster);
  }
  TArray<Id> ids;
  for (const Slot slot : world.queries().answer(query, skip)) {
    ids.Add(world.monsters().columns().id[slot]);
  }
  return ids;
}

}  // namespace lasthit
