#include "server/world/reads.hpp"

#include "server/world/search.hpp"

namespace lasthit {

GetResult answer(const World& world, const Get& request) {
  GetResult result{.tick = world.tick()};
  for (const Id id : request.ids) {
    if (const Slot slot = world.roster().find_living(id); slot != INDEX_NONE) {
      result.monsters.Add(world.roster().monster(slot));
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

ListResult answer(const World& world, const List& request) {
  const Roster& roster = world.roster();
  ListResult result{.tick = world.tick(), .last_death = world.last_death()};
  for (const Id id : roster.ids_after(request.after)) {
    const Slot slot = request.waiting ? roster.find(id) : roster.find_living(id);
    if (slot != INDEX_NONE) result.monsters.Add(roster.monster(slot));
    if (result.monsters.Num() == request.count) break;
  }
  return result;
}

LowestFullResult answer(const World& world, const LowestFull& request) {
  LowestFullResult result{.tick = world.tick()};
  for (const Slot slot : search(world.roster(), request.query)) {
    result.monsters.Add(world.roster().monster(slot));
  }
  return result;
}

HeapResult answer(const World& world, const Heap& /*request*/) {
  HeapResult result{.tick = world.tick()};
  for (const RankKey key : world.roster().ranking().heap()) {
    result.heap.Add(world.roster().columns().row(key.slot()));
  }
  return result;
}

ListEffectsResult answer(const World& world, const ListEffects& request) {
  return {world.tick(), world.effects().on(request.id)};
}

TArray<Row> rows_of(const World& world, const Query& query) {
  const TArray<Slot> slots = search(world.roster(), query);
  TArray<Row> rows;
  rows.Reserve(slots.Num());
  for (const Slot slot : slots) rows.Add(world.roster().columns().row(slot));
  return rows;
}

TArray<Id> choose_targets(const World& world, const Cast& cast) {
  const PassOver pass_over = cast.damage ? PassOver::Invulnerable
                             : cast.heal ? PassOver::Unhurt
                                         : PassOver::Nobody;
  TArray<Id> ids;
  for (const Slot slot : search(world.roster(), cast.query, pass_over)) {
    ids.Add(world.roster().columns().id[slot]);
  }
  return ids;
}

}  // namespace lasthit
