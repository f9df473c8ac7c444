#include "server/world/world.hpp"

namespace lasthit {

SpawnResult World::apply(const Spawn& command) {
  SpawnResult result{.tick = tick_};
  for (const NewMonster& monster : command.monsters) {
    roster_.add(monster);
    result.ids.Add(*monster.id);
  }
  return result;
}

RemoveResult World::apply(const Despawn& command) {
  RemoveResult result{.tick = tick_};
  for (const Id id : command.ids) {
    const Slot slot = roster_.find(id);
    if (slot == INDEX_NONE) {
      result.missing.Add(id);
      continue;
    }
    if (Appointment due; waiting_.RemoveAndCopyValue(id, due)) returns_.cancel(due);
    roster_.remove(slot);
    ++result.removed;
  }
  return result;
}

DamageResult World::apply(const Damage& command) {
  DamageResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  for (const Hit& hit : command.hits) {
    const Slot slot = roster_.find_living(hit.id);
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      continue;
    }
    if (has_flag(roster_.columns().flags[slot], Flag::Invulnerable)) result.immune.Add(hit.id);
    const Target target = strike(slot, hit.amount);
    result.dealt += target.amount;
    if (target.hp == 0) result.killed.Add(hit.id);
    if (command.detail) result.targets->Add(target);
  }
  return result;
}

HealResult World::apply(const Heal& command) {
  HealResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  for (const Hit& hit : command.hits) {
    const Slot slot = roster_.find_living(hit.id);
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      continue;
    }
    const Target target = mend(slot, hit.amount);
    result.healed += target.amount;
    if (command.detail) result.targets->Add(target);
  }
  return result;
}

TickResult World::apply(const Step& command) {
  for (int32 done = 0; done < command.ticks; ++done) run_tick();
  return {tick_};
}

Target World::strike(Slot slot, Hp amount) {
  const Row row = roster_.columns().row(slot);
  const bool immune = has_flag(roster_.columns().flags[slot], Flag::Invulnerable);
  const Hp taken = immune ? 0 : std::min(amount, row.hp);
  if (taken == row.hp) {
    kill(slot);
  } else {
    roster_.set_hp(slot, row.hp - taken);
  }
  return {row.id, row.hp - taken, row.max_hp, taken};
}

Target World::mend(Slot slot, Hp amount) {
  const Row row = roster_.columns().row(slot);
  const Hp given = std::min(amount, row.max_hp - row.hp);
  roster_.set_hp(slot, row.hp + given);
  return {row.id, row.hp + given, row.max_hp, given};
}

void World::kill(Slot slot) {
  const Id id = roster_.columns().id[slot];
  const auto respawn_ticks = static_cast<Tick>(roster_.columns().respawn_ticks[slot]);
  ++last_death_;
  if (respawn_ticks == 0) {
    roster_.remove(slot);
  } else {
    roster_.set_hp(slot, 0);
    waiting_.Add(id, returns_.add(tick_ + respawn_ticks, id));
  }
}

void World::run_tick() {
  ++tick_;
  for (const Id id : returns_.take(tick_)) {
    waiting_.Remove(id);
    const Slot slot = roster_.find(id);
    roster_.set_hp(slot, roster_.columns().max_hp[slot]);
  }
}

}  // namespace lasthit
