#include "server/service/scene.hpp"

#include <random>

#include "server/service/service.hpp"
#include "server/world/reads.hpp"

namespace lasthit {
namespace {

constexpr int32 most_dots = 10'000;
constexpr int32 heap_nodes = 15;
constexpr int32 most_deaths = 30;

/// One slot from each stretch of the columns, always the same one, so that the map does not
/// flicker. A fixed stride could fall in step with the rows of a roster.
TArray<Dot> sample_of(const Columns& columns) {
  const int32 stretch = (columns.size() + most_dots - 1) / most_dots;
  std::minstd_rand random;
  TArray<Dot> dots;
  for (Slot first = 0; first < columns.size(); first += stretch) {
    const Slot slot = first + (static_cast<int32>(random()) % stretch);
    if (slot >= columns.size() || columns.hp[slot] == 0) continue;
    dots.Add(
        {columns.pos(slot), static_cast<int32>(columns.hp[slot] * 100 / columns.max_hp[slot])});
  }
  return dots;
}

}  // namespace

Scene scene_of(Service& service) {
  service.write_journal();
  Scene scene{.info = service.info(), .storage_failed = service.storage_failed()};
  if (scene.storage_failed) return scene;

  const World& world = service.world();
  scene.dots = sample_of(world.roster().columns());
  scene.lowest = answer(world, LowestFull{}).monsters;
  scene.heap_top = answer(world, Heap{}).heap;
  scene.heap_top.SetNum(std::min(scene.heap_top.Num(), heap_nodes));
  const uint64 last = world.last_death();
  scene.deaths =
      world.deaths().page(last - std::min<uint64>(last, most_deaths), last, most_deaths).deaths;
  return scene;
}

}  // namespace lasthit
