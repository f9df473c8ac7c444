// The digest depends on what the world is, and not on how it came to be: monsters go in by rising
// id, and kinds and flags by name.
#include "proto/schema/hasher.hpp"
#include "server/world/reads.hpp"

namespace lasthit {

DigestResult answer(const World& world, const Digest& /*request*/) {
  const MonsterTable& monsters = world.monsters();
  std::array halves{Hasher(1), Hasher(2)};
  const auto add = [&](const auto&... values) {
    for (Hasher& half : halves) (half.add(values), ...);
  };
  add(world.tick(), monsters.size());
  monsters.id_order().for_each({}, Among::All, [&](Id id) {
    const Slot slot = monsters.find(id);
    const Monster monster = monsters.monster(slot);
    add(monster, monster.hp == 0 ? world.return_tick(id) : 0);
    if (monster.go && monster.go->chase) {
      const SavedWalk walk = world.movement().saved(slot);
      add(walk.next_aim, walk.from ? walk.towards : Position());
    }
    return true;
  });
  for (const auto& [monster, effect] : world.effects().all()) add(monster, effect);
  for (const auto& [name, route] : world.movement().paths().all()) add(name, route->points());
  for (const Datum& datum : world.data().all()) add(datum);
  if (!world.script().empty()) add(world.script());
  return {world.tick(),
          FString::Printf("%016llx%016llx", static_cast<unsigned long long>(halves[0].hash()),
                          static_cast<unsigned long long>(halves[1].hash()))};
}

}  // namespace lasthit
