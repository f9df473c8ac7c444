#include "tests/fuzz/sound_world.hpp"

#include <map>
#include <set>
#include <vector>

#include "server/world/reads.hpp"
#include "tests/fuzz/support.hpp"

namespace lasthit::fuzz {
namespace {

void require_sound_monsters(const World& world) {
  const MonsterTable& monsters = world.monsters();
  require(monsters.highest_id() <= limits::id, "the highest id is an id");
  int32 waiting = 0;
  for (Slot slot = 0; slot < monsters.size(); ++slot) {
    const auto [id, hp, max_hp] = monsters.columns().row(slot);
    require(monsters.find(id) == slot && id <= monsters.highest_id(), "an id names one monster");
    require(hp >= 0 && hp <= max_hp && max_hp >= 1 && max_hp <= limits::hp, "HP is in range");
    require(Vector::of(monsters.columns().pos.get(slot)).extent() <= limits::coordinate,
            "a position is in range");
    if (hp > 0) continue;
    require(world.return_tick(id) > world.tick(), "a return lies ahead");
    ++waiting;
  }
  require(waiting == world.waiting_count(), "those at 0 HP wait");
}

void require_sound_effects(const World& world) {
  std::set<std::tuple<Id, std::string, Source>> seen;
  std::map<Id, Hp> shields;
  for (const auto& [id, effect] : world.effects().all()) {
    require(effect.permanent || world.monsters().find_living(id) != INDEX_NONE,
            "only a permanent effect outlives its monster");
    require(effect.next > world.tick() || effect.every_ticks == 0, "a pulse lies ahead");
    require(!effect.ends || effect.ends > world.tick(), "an end lies ahead");
    shields[id] += effect.absorb.value_or(0);
    require(seen.emplace(id, *effect.name.ToLower(), effect.source).second,
            "monster, name and source name one effect");
  }
  const Columns& columns = world.monsters().columns();
  for (Slot slot = 0; slot < columns.size(); ++slot) {
    require(columns.shield.get(slot) == shields[columns.id[slot]], "a shield is its effects' sum");
  }
}

void require_ranking_like_a_sort(const World& world) {
  const Columns& columns = world.monsters().columns();
  std::vector<Row> sorted;
  for (Slot slot = 0; slot < columns.size(); ++slot) {
    if (columns.hp[slot] > 0) sorted.push_back(columns.row(slot));
  }
  std::ranges::sort(sorted, {}, [](const Row& row) { return std::pair(row.hp, row.id); });
  for (const int32 count : {limits::count, heap_size}) {
    sorted.resize(std::min(sorted.size(), static_cast<std::size_t>(count)));
    require(
        std::ranges::equal(answer(world, Lowest{{count}}).monsters, sorted, std::equal_to<Row>()),
        "the ranking equals a sort");
  }
}

}  // namespace

void require_sound(const Engine& engine) {
  const World& world = engine.world();
  require_sound_monsters(world);
  require_sound_effects(world);
  require_ranking_like_a_sort(world);
}

std::string state_of(const Engine& engine) {
  const World& world = engine.world();
  std::string state = *answer(world, Digest{}).digest;
  const auto add = [&state](uint64 number) { state.append(" ").append(std::to_string(number)); };
  add(world.last_death());
  add(world.monsters().highest_id());
  engine.writers().save([&](const KeptWrite& kept) {
    state.append(" ").append(*kept.once.writer).append(kept.receipt.result);
    add(kept.once.n);
  });
  return state;
}

}  // namespace lasthit::fuzz
