#include "server/status/page_data.hpp"

#include "server/rpc/hosted_world.hpp"

namespace lasthit {

PageData page_data_of(HostedWorld& world) {
  constexpr int32 most_dots = 10'000;
  constexpr int32 most_path_points = 10'000;
  constexpr int32 heap_nodes = 15;
  constexpr uint64 most_deaths = 30;
  world.write_journal();
  PageData page{
      .has_world = true, .info = world.info(), .storage_failed = world.worker().storage_failed()};
  if (page.storage_failed) return page;

  Engine& engine = world.engine();
  for (const ViewRow& row : engine.sample(
           most_dots, {RowField::Health, RowField::MaxHealth, RowField::Pos, RowField::Motion})) {
    page.dots.Add({row.pos.value(), static_cast<int32>(row.hp * 100 / row.max_hp), row.id,
                   row.motion->is_moving() ? row.motion : std::nullopt});
  }
  page.paths = engine.paths(most_path_points);
  page.heap_top = engine.execute(Heap{}).heap;
  page.heap_top.SetNum(std::min(page.heap_top.Num(), heap_nodes));
  const uint64 last = engine.progress().moment.last_death;
  page.deaths = engine.deaths(last - std::min(last, most_deaths), last).deaths;
  return page;
}

}  // namespace lasthit
