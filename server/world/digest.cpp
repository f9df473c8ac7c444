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
    const Monster monster = monsters.monster(monsters.find(id));
    add(monster, monster.hp == 0 ? world.return_tick(id) : 0);
    return true;
  });
  for (const auto& [monster, effect] : world.effects().all()) add(monster, effect);
  return {world.tick(),
          FString::Printf("%016llx%016llx", static_cast<unsigned long long>(halves[0].hash()),
                          static_cast<unsigned long long>(halves[1].hash()))};
}

}  // namespace lasthit
