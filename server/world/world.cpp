#include "server/world/world.hpp"

namespace lasthit {
namespace {

/// What it costs to add, remove, kill or respawn something, beside a hit's 1.
constexpr uint64 structural_work = 8;

}  // namespace

SpawnResult World::apply(const Spawn& command) {
  SpawnResult result{.tick = tick_};
  work_ += structural_work * command.monsters.size();
  for (const NewMonster& monster : command.monsters) {
    monsters_.add(monster);
    result.ids.Add(*monster.id);
  }
  return result;
}

RemoveResult World::apply(const Despawn& command) {
  work_ += structural_work * command.ids.size();
  RemoveResult result{.tick = tick_};
  for (const Id id : command.ids) {
    const Slot slot = monsters_.find(id);
    if (slot == INDEX_NONE) {
      result.missing.Add(id);
      continue;
    }
    if (SchedulePlace due; waiting_.RemoveAndCopyValue(id, due)) {
      returns_.cancel(due, [this](Id moved, int32 index) { waiting_[moved].index = index; });
    }
    effects_.remove_all(id);
    monsters_.remove(slot);
    ++result.removed;
  }
  return result;
}

UpdateResult World::apply(const Update& command) {
  UpdateResult result{.tick = tick_};
  for (const MonsterUpdate& update : command.monsters) {
    if (const Slot slot = monsters_.find(update.id); slot != INDEX_NONE) {
      monsters_.update(slot, update);
      ++result.updated;
    } else {
      result.missing.Add(update.id);
    }
  }
  return result;
}

MoveResult World::apply(const Move& command) {
  MoveResult result{.tick = tick_};
  for (const Placement& move : command.moves) {
    if (const Slot slot = monsters_.find_living(move.id); slot != INDEX_NONE) {
      monsters_.set_pos(slot, move.pos);
      ++result.moved;
    } else {
      result.missing.Add(move.id);
    }
  }
  return result;
}

[[gnu::flatten]] DamageResult World::apply(const Damage& command) {
  const Columns& columns = monsters_.columns();
  DamageResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  monsters_.for_each_target(command.hits, [&](const Hit& hit, Slot slot) {
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      return;
    }
    const Hp max_hp = command.detail ? columns.max_hp[slot] : 0;
    const HitOutcome outcome = strike(slot, hit.amount, hit.source ? hit.source : command.source);
    result.dealt += outcome.amount;
    if (outcome.immune) result.immune.Add(hit.id);
    if (outcome.hp == 0) result.killed.Add(hit.id);
    if (command.detail) result.targets->Add({hit.id, outcome.hp, max_hp, outcome.amount});
  });
  return result;
}

[[gnu::flatten]] HealResult World::apply(const Heal& command) {
  const Columns& columns = monsters_.columns();
  HealResult result{.tick = tick_};
  if (command.detail) result.targets.emplace();
  monsters_.for_each_target(command.hits, [&](const Hit& hit, Slot slot) {
    if (slot == INDEX_NONE) {
      result.missing.Add(hit.id);
      return;
    }
    const HitOutcome outcome = heal(slot, hit.amount);
    result.healed += outcome.amount;
    if (command.detail)
      result.targets->Add({hit.id, outcome.hp, columns.max_hp[slot], outcome.amount});
  });
  return result;
}

AddEffectResult World::apply(const AddEffect& command) {
  work_ += structural_work * command.ids.size();
  AddEffectResult result{.tick = tick_};
  for (const Id id : command.ids) {
    if (monsters_.find_living(id) != INDEX_NONE) {
      effects_.add(id, command.effect, command.source, tick_);
      ++result.applied;
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

RemoveResult World::apply(const RemoveEffect& command) {
  work_ += structural_work * command.ids.size();
  RemoveResult result{.tick = tick_};
  for (const Id id : command.ids) {
    if (monsters_.find_living(id) != INDEX_NONE) {
      result.removed += effects_.remove(id, command.name, command.source);
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

TickResult World::apply(const Step& command) {
  run_to(tick_ + static_cast<Tick>(command.ticks));
  return {tick_};
}

void World::run_to(Tick tick) {
  for (int32 idle = 0; tick_ < tick;) {
    // Looking for the next busy tick costs as much as so many idle ones, so it waits for those.
    if (idle > effects_.schedule().size() + returns_.size()) {
      tick_ = returns_.next_due(effects_.schedule().next_due(tick)) - 1;
    }
    const uint64 work_before = work_;
    run_tick();
    idle = work_ == work_before ? idle + 1 : 0;
  }
}

void World::restore(Tick tick, Id highest_id, uint64 forgotten_deaths) {
  tick_ = tick;
  monsters_.note_id(highest_id);
  deaths_ = DeathLog(forgotten_deaths);
}

void World::restore(const Monster& monster, std::optional<Tick> returns_at) {
  const Slot slot = monsters_.add(monster);
  if (returns_at) wait_until(slot, *returns_at);
}

inline HitOutcome World::strike(Slot slot, Hp amount, const Source& source) {
  const Hp hp = monsters_.columns().hp[slot];
  if (has_flag(monsters_.columns().flags[slot], Flag::Invulnerable))
    return {.hp = hp, .immune = true};
  if (amount < hp) {
    monsters_.set_hp(slot, hp - amount);
    return {amount, hp - amount};
  }
  kill(slot, source, amount - hp);
  return {hp, 0};
}

inline HitOutcome World::heal(Slot slot, Hp amount) {
  const Hp hp = monsters_.columns().hp[slot];
  const Hp given = std::min(amount, monsters_.columns().max_hp[slot] - hp);
  monsters_.set_hp(slot, hp + given);
  return {given, hp + given};
}

[[gnu::noinline]] void World::kill(Slot slot, Source source, Hp overkill) {
  const Columns& columns = monsters_.columns();
  const Id id = columns.id[slot];
  work_ += structural_work;
  deaths_.append({.tick = tick_,
                  .id = id,
                  .kind = columns.kind.get(slot),
                  .team = columns.team[slot],
                  .pos = columns.pos.get(slot),
                  .source = source,
                  .overkill = overkill});
  effects_.remove_all(id);
  const auto respawn_ticks = static_cast<Tick>(columns.respawn_ticks.get(slot));
  if (respawn_ticks == 0) {
    monsters_.remove(slot);
  } else {
    wait_until(slot, tick_ + respawn_ticks);
  }
}

void World::wait_until(Slot slot, Tick tick) {
  const Id id = monsters_.columns().id[slot];
  monsters_.set_waiting(slot, true);
  waiting_.Add(id, returns_.add(tick, id));
}

void World::run_tick() {
  ++tick_;
  effects_.pulse(tick_, [this](const Pulse& pulse) {
    work_ += 2;
    const Slot slot = monsters_.find(pulse.monster);
    if (pulse.heals) {
      heal(slot, pulse.amount);
    } else {
      strike(slot, pulse.amount, pulse.source);
    }
  });
  for (const Id id : returns_.take(tick_)) {
    work_ += structural_work;
    waiting_.Remove(id);
    monsters_.set_waiting(monsters_.find(id), false);
  }
}

}  // namespace lasthit
