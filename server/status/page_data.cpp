#include "server/status/page_data.hpp"

#include <random>

#include "server/rpc/service.hpp"
#include "server/world/reads.hpp"

namespace lasthit {
namespace {

constexpr int32 most_dots = 10'000;
constexpr int32 heap_nodes = 15;
constexpr int32 most_deaths = 30;

/// One slot from each stretch of the columns, always the same one, so that the map does not
/// flicker. A fixed stride could fall in step with the rows of an imported table.
TArray<Dot> sample_of(const Columns& columns) {
  const int64 count = std::min(columns.size(), most_dots);
  const auto start_of = [&](int64 stretch) {
    return static_cast<Slot>(stretch * columns.size() / count);
  };
  std::minstd_rand random;
  TArray<Dot> dots;
  for (int64 stretch = 0; stretch < count; ++stretch) {
    const Slot first = start_of(stretch);
    const Slot slot = first + (static_cast<int32>(random()) % (start_of(stretch + 1) - first));
    if (columns.hp[slot] == 0) continue;
    dots.Add({columns.pos.get(slot),
              static_cast<int32>(columns.hp[slot] * 100 / columns.max_hp[slot]), columns.id[slot]});
  }
  return dots;
}

}  // namespace

PageData page_data_of(Service& service) {
  service.write_journal();
  PageData page{.info = service.info(), .storage_failed = service.storage_failed()};
  if (page.storage_failed) return page;

  const World& world = service.engine().world();
  page.dots = sample_of(world.monsters().columns());
  page.heap_top = answer(world, Heap{}).heap;
  page.heap_top.SetNum(std::min(page.heap_top.Num(), heap_nodes));
  const uint64 last = world.last_death();
  page.deaths =
      world.deaths().page(last - std::min<uint64>(last, most_deaths), last, most_deaths).deaths;
  return page;
}

}  // namespace lasthit
