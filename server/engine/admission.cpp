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
    return RpcError(Limit::Resists, "monsters: resist would make more than " +
                                        to_string(limits::resist_objects) + " different objects");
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

}  // namespace

Refusal admit(const World& world, Spawn& command, const Allowance& allowance) {
  const int32 max_monsters = allowance.max_monsters;
  const MonsterTable& monsters = world.monsters();
  if (Refusal refusal = assign_ids(monsters, command.monsters)) return refusal;
  if (!command.monsters.IsEmpty() && command.monsters.Num() > max_monsters - monsters.size()) {
    return RpcError(Limit::Monsters, "monsters: the world would hold more than " +
                                         to_string(max_monsters) + " (--max-monsters)");
  }
  if (Refusal refusal = admit_kinds(monsters.kinds(), command.monsters)) return refusal;
  return admit_resists(monsters, command.monsters);
}

Refusal admit(const World& world, const Update& command, const Allowance& /*allowance*/) {
  if (Refusal refusal = admit_kinds(world.monsters(), command.monsters)) return refusal;
  return admit_resists(world.monsters(), command.monsters);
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
