#include "server/world/rules/undo.hpp"

#include <ranges>

namespace lasthit {

void Undo::begin() {
  constexpr int32 few = 64;  // It keeps the memory for so many.
  const auto clear = [](auto& saved) {
    if (!saved.IsEmpty()) saved.Num() > few ? saved.Empty() : saved.Reset();
  };
  clear(touched_);
  clear(monsters_);
  clear(hps_);
  clear(paths_);
  clear(data_);
  highest_id_ = world_->monsters().highest_id();
  last_death_ = world_->last_death();
  next_event_ = world_->events().end();
  draws_ = world_->random().draws;
  hp_moved_ = world_->hp_moved();
}

void Undo::save_for(const Spawn& command) {
  for (const NewMonster& monster : command.monsters) touched_.Add(*monster.id);
}

/// Most hits change nothing but HP.
void Undo::save_for(const Damage& command) {
  const MonsterTable& monsters = world_->monsters();
  struck_.clear();
  for (const Hit& hit : command.hits) {
    const Slot slot = monsters.find_living(hit.id);
    if (slot == INDEX_NONE) continue;
    const bool is_again = struck_.has(slot);
    struck_.add(slot);
    const bool only_wounds = !is_again && !command.of && world_->only_wounds(slot, hit.amount);
    only_wounds ? save_hp(hit.id) : save_monster(hit.id);
  }
}

void Undo::save_for(const Heal& command) {
  for (const Hit& hit : command.hits) save_hp(hit.id);
}

void Undo::save_for(const SetData& command) {
  for (const std::string& name : command.unset) save_datum(name);
  for (const Datum& datum : command.data) save_datum(datum.name);
}

void Undo::save_monster(Id id) {
  const MonsterTable& monsters = world_->monsters();
  const Slot slot = monsters.find(id);
  if (slot == INDEX_NONE || touched_.Contains(id)) return;
  SavedWhole saved{
      monsters.monster(slot), {}, world_->effects().on(slot), world_->effects().ages(slot)};
  saved.monster.shield = 0;  // Its effects bring that back.
  if (saved.monster.hp == 0) saved.returns_at = world_->return_tick(id);
  if (saved.monster.go) saved.walk = world_->movement().saved(slot);
  work_ += static_cast<uint64>(8 + bulk_of(saved.monster) + (4 * saved.effects.Num()));
  monsters_.Add(MoveTemp(saved));
  touched_.Add(id);
}

void Undo::save_hp(Id id) {
  const Slot slot = world_->monsters().find_living(id);
  if (slot != INDEX_NONE && !touched_.Contains(id))
    hps_.Add({id, world_->monsters().columns().hp[slot]});
}

void Undo::save_path(const std::string& name) {
  const std::shared_ptr<const Route> route = world_->movement().paths().find(name);
  paths_.Add({name, route ? route->points() : TArray<Position>()});
}

void Undo::save_datum(const std::string& name) {
  const Datum* const datum = world_->data().find(name);
  data_.Add({name, datum != nullptr ? std::optional(datum->value) : std::nullopt});
  work_ += 1 + (world_->data().all().size() / 64);
}

void Undo::roll_back() {
  World& world = *world_;
  world.apply(Despawn{touched_.Array()});
  for (const SetPath& path : paths_ | std::views::reverse) {
    path.points.IsEmpty() ? void(world.apply(RemovePath{path.name})) : void(world.apply(path));
  }
  for (const SavedWhole& saved : monsters_) restore(saved);
  for (const auto& [id, hp] : hps_ | std::views::reverse)
    world.monsters_.set_hp(world.monsters_.find(id), hp);
  for (const auto& [name, value] : data_ | std::views::reverse)
    world.apply(value ? SetData{.data = {{name, *value}}} : SetData{.unset = {name}});
  world.monsters_.set_highest_id(highest_id_);
  world.deaths_.truncate(last_death_);
  world.events_.truncate(next_event_);
  world.random_.draws = draws_;
  world.set_hp_moved(hp_moved_);
}

void Undo::restore(const SavedWhole& saved) {
  world_->restore(saved.monster, saved.returns_at);
  const Slot slot = world_->monsters().find(saved.monster.id);
  for (int32 at = 0; at < saved.effects.Num(); ++at)
    world_->effects_.restore(slot, saved.effects[at], saved.ages[at]);
  if (saved.walk) world_->restore(*saved.walk);
}

}  // namespace lasthit
