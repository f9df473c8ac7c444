#include "server/engine/admission.hpp"

#include <lasthit/proto/limits.hpp>

#include "proto/schema/bad_member.hpp"
#include "proto/schema/hasher.hpp"

namespace lasthit {
namespace {

using std::to_string;

std::string monster_at(int32 index) { return "monsters[" + to_string(index) + "]: "; }

RpcError too_many_kinds(int32 index) {
  return RpcError(Reason::TooManyKinds,
                  monster_at(index) + "kind would make more than " + to_string(limits::kinds) +
                      " different spellings",
                  {{"monsters", index, "kind"}, limits::kinds});
}

/// Where default ids go on once none is left above the highest. Every replay finds the same place,
/// and it is unlikely to be an id that a client still holds for a dead monster.
Id place_for_free_ids(const World& world) {
  return Hasher().add(world.tick()).add(world.last_death()).add(world.monsters().size()).hash() %
         limits::id;
}

Refusal assign_ids(const World& world, TArray<NewMonster>& monsters) {
  const MonsterTable& table = world.monsters();
  Id highest = table.highest_id();
  std::optional<Id> last_free;
  TSet<Id> named;
  const auto is_taken = [&](Id id) { return named.Contains(id) || table.find(id) != INDEX_NONE; };
  const auto default_id = [&] {
    if (highest < limits::id) return highest + 1;
    Id id = last_free ? *last_free : place_for_free_ids(world);
    while (is_taken(id)) id = (id + 1) % limits::id;
    return *(last_free = id);
  };
  for (int32 index = 0; index < monsters.Num(); ++index) {
    const Id id = monsters[index].id ? *monsters[index].id : default_id();
    if (is_taken(id)) {
      const char* const problem = named.Contains(id) ? " is named twice" : " is taken";
      return RpcError(Reason::IdTaken, monster_at(index) + "id " + to_string(id) + problem,
                      {{"monsters", index, "id"}});
    }
    named.Add(id);
    monsters[index].id = id;
    highest = std::max(highest, id);
  }
  return {};
}

Refusal admit_kinds(const KindTable& kinds, const TArray<NewMonster>& monsters) {
  if (kinds.size() + monsters.Num() <= limits::kinds) return {};
  TSet<FString, FCaseSensitiveKeyFuncs> fresh;
  for (int32 index = 0; index < monsters.Num(); ++index) {
    if (kinds.holders(monsters[index].kind) == 0) fresh.Add(monsters[index].kind);
    if (kinds.size() + fresh.Num() > limits::kinds) return too_many_kinds(index);
  }
  return {};
}

Refusal admit_kinds(const MonsterTable& monsters, const TArray<MonsterUpdate>& updates) {
  const KindTable& kinds = monsters.kinds();
  int32 spellings = kinds.size();
  if (spellings + updates.Num() <= limits::kinds) return {};

  // Play the changes of kind through, since one may free the spelling that the next one needs.
  TMap<Id, const FString*> new_kinds;
  TMap<FString, int32, FDefaultSetAllocator,
       TDefaultMapKeyFuncs<FString, int32, FCaseSensitiveKeyFuncs>>
      gained;
  const auto holders_after = [&](const FString& kind, int32 change) {
    return kinds.holders(kind) + (gained.FindOrAdd(kind) += change);
  };
  for (int32 index = 0; index < updates.Num(); ++index) {
    const MonsterUpdate& update = updates[index];
    const Slot slot = monsters.find(update.id);
    if (!update.kind || slot == INDEX_NONE) continue;
    const FString* old_kind = std::exchange(new_kinds.FindOrAdd(update.id), &*update.kind);
    if (old_kind == nullptr) old_kind = &monsters.columns().kind.get(slot);
    if (holders_after(*old_kind, -1) == 0) --spellings;
    if (holders_after(*update.kind, 1) == 1) ++spellings;
    if (spellings > limits::kinds) return too_many_kinds(index);
  }
  return {};
}

/// Counts the different `resist` objects that monsters would have after some changes.
class ResistCount {
 public:
  explicit ResistCount(const MonsterTable& monsters) : table_(&monsters.columns().resist.table()) {}

  bool has_room_for(int32 more) const { return table_->size() + more <= limits::resist_objects; }
  void add(const ResistSet& set, int32 holders) {
    if (!set.is_empty()) gained_.FindOrAdd(set) += holders;
  }
  Refusal admit() const {
    int32 more = 0;
    for (const auto& [set, gained] : gained_) {
      const int32 holders = table_->holders_of(set);
      more += static_cast<int32>(holders + gained > 0) - static_cast<int32>(holders > 0);
    }
    if (has_room_for(more)) return {};
    return RpcError(Reason::TooManyResists,
                    "monsters: resist would make more than " + to_string(limits::resist_objects) +
                        " different objects",
                    {{"monsters"}, limits::resist_objects});
  }

 private:
  const InternTable<ResistSet>* table_;
  TMap<ResistSet, int32> gained_;
};

Refusal admit_resists(const MonsterTable& table, const TArray<NewMonster>& monsters) {
  ResistCount count(table);
  if (count.has_room_for(monsters.Num())) return {};
  for (const NewMonster& monster : monsters) count.add(ResistSet(monster.resist), 1);
  return count.admit();
}

Refusal admit_resists(const MonsterTable& table, const TArray<MonsterUpdate>& updates) {
  ResistCount count(table);
  if (count.has_room_for(updates.Num())) return {};
  TMap<Slot, const Resistances*> last_given;
  for (const MonsterUpdate& update : updates) {
    const Slot slot = table.find(update.id);
    if (update.resist && slot != INDEX_NONE) last_given.Add(slot, &*update.resist);
  }
  for (const auto& [slot, resist] : last_given) {
    if (const ResistSet* before = table.columns().resist.find(slot)) count.add(*before, -1);
    count.add(ResistSet(*resist), 1);
  }
  return count.admit();
}

template <typename Entry>
Refusal admit_orders(const Paths& paths, const TArray<Entry>& entries) {
  for (int32 index = 0; index < entries.Num(); ++index) {
    const Boxed<Go>& go = entries[index].go;
    if (!go || !go->path || paths.find(*go->path)) continue;
    return RpcError(Reason::NoSuchPath,
                    monster_at(index) + "there is no path " + lasthit::quoted(*go->path),
                    {{"monsters", index, "go", "path"}});
  }
  return {};
}

Refusal admit_data(const MonsterTable& monsters, const TArray<MonsterUpdate>& updates) {
  TMap<Slot, DataTable> played;  // Where a later entry may name the same monster.
  for (int32 index = 0; index < updates.Num(); ++index) {
    const MonsterUpdate& update = updates[index];
    const Slot slot = update.data || update.unset ? monsters.find(update.id) : INDEX_NONE;
    if (slot == INDEX_NONE) continue;
    static const MonsterUpdate nothing{.data = Data(), .unset = DataNames()};
    const Data& set = *(update.data ? update : nothing).data;
    const DataNames& unset = *(update.unset ? update : nothing).unset;
    const DataTable& before =
        played.Contains(slot) ? played[slot] : monsters.columns().data.table(slot);
    if (before.size_after(unset, set) > limits::monster_data) {
      return RpcError(Reason::TooMuchData,
                      monster_at(index) + "data would have more than " +
                          to_string(limits::monster_data) + " members",
                      {{"monsters", index, "data"}, limits::monster_data});
    }
    if (index + 1 == updates.Num()) break;
    DataTable after = before;
    after.unset(unset);
    after.set(set);
    played.Add(slot, MoveTemp(after));
  }
  return {};
}

Refusal admit_change_of_path(const Paths& paths, const std::string& name) {
  if (!paths.is_in_use(name)) return {};
  return RpcError(Reason::PathInUse, "a monster is on the path " + lasthit::quoted(name),
                  {{"name"}});
}

}  // namespace

RpcError too_many_monsters(int32 most) {
  return {Reason::TooManyMonsters,
          "monsters: the server would hold more than " + to_string(most) + " (--max-monsters)",
          {{"monsters"}, most}};
}

Refusal admit(const World& world, Spawn& command, const Allowance& allowance) {
  const MonsterTable& monsters = world.monsters();
  if (Refusal refusal = assign_ids(world, command.monsters)) return refusal;
  if (Refusal refusal = admit_orders(world.movement().paths(), command.monsters)) return refusal;
  if (!command.monsters.IsEmpty() && allowance.all_monsters &&
      *allowance.all_monsters > allowance.max_monsters)
    return too_many_monsters(allowance.max_monsters);
  if (Refusal refusal = admit_kinds(monsters.kinds(), command.monsters)) return refusal;
  return admit_resists(monsters, command.monsters);
}

Refusal admit(const World& world, const Update& command, const Allowance& /*allowance*/) {
  if (Refusal refusal = admit_orders(world.movement().paths(), command.monsters)) return refusal;
  if (Refusal refusal = admit_data(world.monsters(), command.monsters)) return refusal;
  if (Refusal refusal = admit_kinds(world.monsters(), command.monsters)) return refusal;
  return admit_resists(world.monsters(), command.monsters);
}

Refusal admit(const World& world, const AddEffect& command, const Allowance& /*allowance*/) {
  const Effects& effects = world.effects();
  int32 total = effects.size();
  for (const Id id : TSet<Id>(command.ids)) {
    const Slot slot = world.monsters().find_living(id);
    if (slot == INDEX_NONE || effects.has(slot, command.effect.name, command.source)) continue;
    if (effects.count_on(slot) == limits::effects_on_a_monster) {
      return RpcError(Reason::TooManyEffects,
                      "effect: monster " + to_string(id) + " would have more than " +
                          to_string(limits::effects_on_a_monster) + " effects",
                      {{"effect"}, limits::effects_on_a_monster});
    }
    if (++total > limits::effects) {
      return RpcError(
          Reason::TooManyEffects,
          "effect: the world would have more than " + to_string(limits::effects) + " effects",
          {{"effect"}, limits::effects});
    }
  }
  return {};
}

Refusal admit(const World& world, const SetPath& command, const Allowance& /*allowance*/) {
  const Paths& paths = world.movement().paths();
  if (Refusal refusal = admit_change_of_path(paths, command.name)) return refusal;
  const std::shared_ptr<const Route> old = paths.find(command.name);
  if (!old && paths.size() == limits::paths) {
    return RpcError(Reason::TooManyPaths,
                    "the world would have more than " + to_string(limits::paths) + " paths",
                    {{"name"}, limits::paths});
  }
  if (paths.point_count() - (old ? old->points().Num() : 0) + command.points.Num() <=
      limits::all_path_points)
    return {};
  return RpcError(
      Reason::TooManyPaths,
      "the world's paths would have more than " + to_string(limits::all_path_points) + " points",
      {{"points"}, limits::all_path_points});
}

Refusal admit(const World& world, const RemovePath& command, const Allowance& /*allowance*/) {
  return admit_change_of_path(world.movement().paths(), command.name);
}

Refusal admit(const World& world, const SetData& command, const Allowance& /*allowance*/) {
  if (world.data().size_after(command.unset, command.data) <= limits::world_data) return {};
  return RpcError(
      Reason::TooMuchData,
      "the world's data would have more than " + to_string(limits::world_data) + " members",
      {{"data"}, limits::world_data});
}

Refusal admit(const World& world, const Step& command, const Allowance& allowance) {
  if (!allowance.steps)
    return RpcError(
        Reason::ClockRunning,
        "this clock is running; step needs a tick rate of 0, by --tick-rate or worlds.set");
  if (int64{command.ticks} * world.effects().size() <= limits::step_pulses) return {};
  return RpcError(Reason::StepTooLong,
                  "ticks times the " + to_string(world.effects().size()) +
                      " effects must be at most " + to_string(limits::step_pulses),
                  {{"ticks"}, limits::step_pulses});
}

Refusal admit(const World& world, const Deaths& request, const Allowance& /*allowance*/) {
  if (request.after <= world.last_death()) return {};
  return RpcError(Reason::NoSuchDeath,
                  "after is beyond the newest death, which is " + to_string(world.last_death()),
                  {{"after"}});
}

}  // namespace lasthit
