#include "server/world/admission.hpp"

#include <lasthit/proto/limits.hpp>

namespace lasthit {
namespace {

using std::to_string;

RpcError past_limit(const std::string& message) { return {ErrorCode::PastLimit, message}; }

std::string monster_at(int32 index) { return "monsters[" + to_string(index) + "]: "; }

RpcError too_many_kinds(int32 index) {
  return past_limit(monster_at(index) + "kind would make more than " + to_string(limits::kinds) +
                    " different spellings");
}

Refusal assign_ids(const Roster& roster, TArray<NewMonster>& monsters) {
  Refusal out_of_ids;
  Id highest = roster.highest_id();
  TSet<Id> named;
  for (int32 index = 0; index < monsters.Num(); ++index) {
    const Id id = monsters[index].id.value_or(highest + 1);
    if (id > limits::id && !out_of_ids) {
      out_of_ids = past_limit(monster_at(index) + "no id is left above the highest; give one");
    }
    bool named_before = false;
    named.Add(id, &named_before);
    if (named_before || roster.find(id) != INDEX_NONE) {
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
    if (!kinds.has_spelling(monsters[index].kind)) fresh.Add(monsters[index].kind);
    if (kinds.size() + fresh.Num() > limits::kinds) return too_many_kinds(index);
  }
  return {};
}

}  // namespace

Refusal admit_spawn(const World& world, Spawn& command, int32 max_monsters) {
  const Roster& roster = world.roster();
  if (Refusal refusal = assign_ids(roster, command.monsters)) return refusal;
  if (!command.monsters.IsEmpty() && command.monsters.Num() > max_monsters - roster.size()) {
    return past_limit("monsters: the world would hold more than " + to_string(max_monsters) +
                      " (--max-monsters)");
  }
  return admit_kinds(roster.kinds(), command.monsters);
}

}  // namespace lasthit
