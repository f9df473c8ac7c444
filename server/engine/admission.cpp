#include "server/engine/admission.hpp"

#include <lasthit/proto/limits.hpp>

namespace lasthit {
namespace {

using std::to_string;

std::string monster_at(int32 index) { return "monsters[" + to_string(index) + "]: "; }

RpcError too_many_kinds(int32 index) {
  return RpcError(Limit::Kinds, monster_at(index) + "kind would make more than " +
                                    to_string(limits::kinds) + " different spellings");
}

Refusal assign_ids(const MonsterTable& table, TArray<NewMonster>& monsters) {
  Refusal out_of_ids;
  Id highest = table.highest_id();
  TSet<Id> named;
  for (int32 index = 0; index < monsters.Num(); ++index) {
    const Id id = monsters[index].id.value_or(highest + 1);
    if (id > limits::id && !out_of_ids) {
      out_of_ids =
          RpcError(Limit::Ids, monster_at(index) + "no id is left above the highest; give one");
    }
    bool named_before = false;
    named.Add(id, &named_before);
    if (named_before || table.find(id) != INDEX_NONE) {
      return RpcError(ErrorCode::Conflict, monster_at(index) + "id " + to_string(id) +
                                               (named_before ? " is named twice" : " is taken"));
    }
    monsters[index].id = id;
    highest = std::max(highest, id);
  }
  return out_of_ids;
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

}  // namespace

Refusal admit(const World& world, Spawn& command, const Allowance& allowance) {
  const int32 max_monsters = allowance.max_monsters;
  const MonsterTable& monsters = world.monsters();
  if (Refusal refusal = assign_ids(monsters, command.monsters)) return refusal;
  if (!command.monsters.IsEmpty() && command.monsters.Num() > max_monsters - monsters.size()) {
    return RpcError(Limit::Monsters, "monsters: the world would hold more than " +
                                         to_string(max_monsters) + " (--max-monsters)");
  }
  return admit_kinds(monsters.kinds(), command.monsters);
}

Refusal admit(const World& world, const Update& command, const Allowance& /*allowance*/) {
  const MonsterTable& monsters = world.monsters();
  const KindTable& kinds = monsters.kinds();
  int32 spellings = kinds.size();
  if (spellings + command.monsters.Num() <= limits::kinds) return {};

  // Play the changes of kind through, since one may free the spelling that the next one needs.
  TMap<Id, const FString*> new_kinds;
  TMap<FString, int32, FDefaultSetAllocator,
       TDefaultMapKeyFuncs<FString, int32, FCaseSensitiveKeyFuncs>>
      gained;
  const auto holders_after = [&](const FString& kind, int32 change) {
    return kinds.holders(kind) + (gained.FindOrAdd(kind) += change);
  };
  for (int32 index = 0; index < command.monsters.Num(); ++index) {
    const MonsterUpdate& update = command.monsters[index];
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

Refusal admit(const World& world, const AddEffect& command, const Allowance& /*allowance*/) {
  const Effects& effects = world.effects();
  int32 total = effects.size();
  for (const Id id : TSet<Id>(command.ids)) {
    if (world.monsters().find_living(id) == INDEX_NONE) continue;
    if (effects.has(id, command.effect.name, command.source)) continue;
    if (effects.count_on(id) == limits::effects_on_a_monster) {
      return RpcError(Limit::Effects, "effect: monster " + to_string(id) +
                                          " would have more than " +
                                          to_string(limits::effects_on_a_monster) + " effects");
    }
    if (++total > limits::effects) {
      return RpcError(Limit::Effects, "effect: the world would have more than " +
                                          to_string(limits::effects) + " effects");
    }
  }
  return {};
}

Refusal admit(const World& world, const Step& command, const Allowance& allowance) {
  if (!allowance.steps)
    return RpcError(ErrorCode::Conflict, "step needs --tick-rate 0; this clock is running");
  if (int64{command.ticks} * world.effects().size() <= limits::step_pulses) return {};
  return RpcError(Limit::Step, "ticks times the " + to_string(world.effects().size()) +
                                   " effects must be at most " + to_string(limits::step_pulses));
}

Refusal admit(const World& world, const Deaths& request, const Allowance& /*allowance*/) {
  if (request.after <= world.last_death()) return {};
  return RpcError(ErrorCode::Conflict,
                  "after is beyond the newest death, which is " + to_string(world.last_death()));
}

}  // namespace lasthit
