#include "server/world/rules/world.hpp"

namespace lasthit {
namespace {

/// What it costs to add, remove, kill or respawn something, beside a hit's 1.
constexpr uint64 structural_work = 8;

/// Whether it can change nothing but where the monster is and how it walks.
bool is_only_about_walking(const MonsterUpdate& update) {
  int32 given = 0;
  describe(update, [&](Key key, const auto& member, const Rule&, const char* /*help*/) {
    given += static_cast<int32>(key.name != "id" && !is_zero(member));
  });
  return given == bool{update.pos} + bool{update.speed} + bool{update.go};
}

}  // namespace

SpawnResult World::apply(const Spawn& command) {
  SpawnResult result{.tick = tick_};
  work_ += structural_work * command.monsters.size();
  const Slot first = monsters_.size();
  for (const NewMonster& monster : command.monsters) {
    monsters_.add(monster);
    result.ids.Add(*monster.id);
  }
  // Chasers aim last, since an order may put their target on a path.
  for (const bool chasers : {false, true}) {
    for (Slot slot = first; const NewMonster& monster : command.monsters) {
      if (monster.go && monster.go->chase.has_value() == chasers) movement_.give(slot, *monster.go);
      ++slot;
    }
  }
  movement_.finish_aims();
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
    remove(slot);
    ++result.removed;
  }
  return result;
}

UpdateResult World::apply(const Update& command) {
  UpdateResult result{.tick = tick_};
  for (const MonsterUpdate& entry : command.monsters) {
    if (const Slot slot = monsters_.find(entry.id); slot != INDEX_NONE) {
      update(slot, entry);
      ++result.updated;
    } else {
      result.missing.Add(entry.id);
    }
  }
  movement_.finish_aims();
  return result;
}

MoveResult World::apply(const Move& command) {
  MoveResult result{.tick = tick_};
  for (const Placement& move : command.moves) {
    if (const Slot slot = monsters_.find_living(move.id); slot != INDEX_NONE) {
      movement_.finish_aims_at(slot);
      monsters_.set_pos(slot, move.pos);
      movement_.follow_jump(slot);
      if (move.score) monsters_.set_score(slot, *move.score);
      ++result.moved;
    } else {
      result.missing.Add(move.id);
    }
  }
  movement_.finish_aims();
  return result;
}

AddEffectResult World::apply(const AddEffect& command, Renewal renew) {
  work_ += structural_work * command.ids.size();
  AddEffectResult result{.tick = tick_};
  TArray<Slot> slots;
  for (const Id id : command.ids) {
    const Slot slot = monsters_.find_living(id);
    slot != INDEX_NONE ? slots.Add(slot) : result.missing.Add(id);
  }
  effects_.add(slots, started(command.effect, command.source, tick_),
               command.effect.restart == true, renew);
  result.applied = slots.Num();
  return result;
}

RemoveResult World::apply(const RemoveEffect& command) {
  work_ += structural_work * command.ids.size();
  RemoveResult result{.tick = tick_};
  for (const Id id : command.ids) {
    if (const Slot slot = monsters_.find_living(id); slot != INDEX_NONE) {
      result.removed += effects_.remove(slot, command.name, command.source);
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

TickResult World::apply(const SetPath& command) {
  movement_.paths().set(command.name, command.points);
  return {tick_};
}

RemovePathResult World::apply(const RemovePath& command) {
  return {tick_, movement_.paths().remove(command.name) ? 1 : 0};
}

TickResult World::apply(const SetData& command) {
  data_.unset(command.unset);
  data_.set(command.data);
  ++data_revision_;
  return {tick_};
}

SetScriptResult World::apply(const SetScript& command) {
  script_ = command.source;
  return {tick_};
}

TickResult World::apply(const Step& command) {
  run_to(tick_ + static_cast<Tick>(command.ticks));
  return {tick_};
}

void World::run_to(Tick tick) {
  for (int32 idle = 0; tick_ < tick;) {
    // Looking for the next busy tick costs as much as so many idle ones, so it waits for those.
    if (idle > effects_.busy_ticks() + movement_.busy_ticks() + returns_.size()) {
      set_tick(returns_.next_due(effects_.next_busy_tick(movement_.next_busy_tick(tick))) - 1);
    }
    const uint64 work_before = work_;
    run_tick();
    idle = work_ == work_before ? idle + 1 : 0;
  }
}

void World::restore(Tick tick, Id highest_id, uint64 forgotten_deaths) {
  set_tick(tick);
  monsters_.note_id(highest_id);
  deaths_ = DeathLog(forgotten_deaths);
}

void World::restore(const Monster& monster, std::optional<Tick> returns_at) {
  const Slot slot = monsters_.add(monster);
  if (returns_at) wait_until(slot, *returns_at);
}

void World::update(Slot slot, const MonsterUpdate& update) {
  movement_.finish_aims_at(slot);
  if (movement_.has_aims_to_finish() && !is_only_about_walking(update)) movement_.finish_aims();
  const bool resets = update.reset && monsters_.columns().hp[slot] > 0;
  if (resets) movement_.stop(slot);
  monsters_.update(slot, update);
  if (resets) reset(slot, update);
  if (update.go) return movement_.give(slot, *update.go);
  if (update.pos) movement_.follow_jump(slot);
  if (update.speed) movement_.follow_speed(slot);
}

void World::reset(Slot slot, const MonsterUpdate& update) {
  const Columns& columns = monsters_.columns();
  work_ += structural_work;
  effects_.strip(slot);
  monsters_.take_credit(slot);
  if (!update.hp) monsters_.set_hp(slot, columns.max_hp[slot]);
  if (const Home home = columns.home.get(slot); home && !update.pos) monsters_.set_pos(slot, *home);
  events_.add({.kind = EventKind::Reset, .id = update.id, .hp = columns.hp[slot]});
}

void World::kill(Slot slot, Source source, Hp overkill) {
  const Columns& columns = monsters_.columns();
  const Id id = columns.id[slot];
  work_ += structural_work;
  deaths_.append({.tick = tick_,
                  .id = id,
                  .kind = columns.kind.get(slot),
                  .team = columns.team[slot],
                  .pos = columns.pos.get(slot),
                  .source = source,
                  .overkill = overkill,
                  .credit = monsters_.take_credit(slot),
                  .score = columns.score.get(slot),
                  .data = columns.data.get(slot),
                  .go = columns.go.get(slot)});
  events_.add({.kind = EventKind::Death, .id = id, .amount = static_cast<Hp>(deaths_.last())});
  const auto respawn_ticks = static_cast<Tick>(columns.respawn_ticks.get(slot));
  if (respawn_ticks == 0) return remove(slot);
  movement_.stop(slot);
  wait_until(slot, tick_ + respawn_ticks);
  effects_.strip(slot, tick_ + respawn_ticks);
}

void World::remove(Slot slot) {
  movement_.stop(slot);
  effects_.remove_all(slot);
  monsters_.remove(slot);
}

void World::wait_until(Slot slot, Tick tick) {
  const Id id = monsters_.columns().id[slot];
  monsters_.set_waiting(slot, true);
  waiting_.Add(id, returns_.add(tick, id));
}

void World::respawn(TArray<Id> ids) {
  ids.Sort();
  for (const Id id : ids) bring_back(id);
  // As in a spawn, chasers aim last.
  for (const bool chasers : {false, true}) {
    for (const Id id : ids) {
      const Slot slot = monsters_.find(id);
      const Walk* const walk = monsters_.columns().go.find(slot);
      if (walk != nullptr && walk->chase.has_value() == chasers) movement_.follow_respawn(slot);
    }
  }
  movement_.finish_aims();
}

void World::bring_back(Id id) {
  const Slot slot = monsters_.find(id);
  work_ += structural_work;
  waiting_.Remove(id);
  if (const Home home = monsters_.columns().home.get(slot)) monsters_.set_pos(slot, *home);
  monsters_.set_waiting(slot, false);
  effects_.wake(slot);
  events_.add({.kind = EventKind::Return, .id = id, .hp = monsters_.columns().hp[slot]});
}

void World::set_tick(Tick tick) {
  tick_ = tick;
  monsters_.advance(tick);
}

void World::run_tick() {
  set_tick(tick_ + 1);
  work_ += structural_work * static_cast<uint64>(movement_.step());
  pulse_effects();
  work_ += structural_work * static_cast<uint64>(effects_.expire(tick_));
  respawn(returns_.take(tick_));
}

}  // namespace lasthit
