// Small requests in worlds that could make them costly, each beside its usual case.
#include <ctime>
#include <random>

#include "server/engine/engine.hpp"
#include "tests/bench/suite.hpp"
#include "tests/server/world/search.hpp"

namespace lasthit::bench {
namespace {

constexpr int32 million = 1'000'000;

/// Spawns ids from 1, with make(id) giving each its fields.
void spawn(Engine& engine, int32 count, auto make) {
  for (int32 done = 0; done < count;) {
    Spawn wave;
    while (done < count && wave.monsters.Num() < 10'000) wave.monsters.Add(make(++done));
    engine.execute(wave);
  }
}

NewMonster plain(int32 /*id*/) { return {.max_hp = 9, .respawn_ticks = 100}; }

/// Renews an effect through 100,000 ids of 150 monsters, and removes one that none of them has.
void effects(benchmark::State& state) {
  Engine engine;
  spawn(engine, 150, plain);
  AddEffect add{.effect = {.name = "Poison", .damage = 1, .every_ticks = 100}};
  for (Id id = 1; id <= 150; ++id) add.ids.Add(id);
  for (add.source = 1; *add.source < static_cast<uint64>(state.range(0)); ++*add.source)
    engine.execute(add);
  while (add.ids.Num() < limits::list_items) add.ids.Add((add.ids.size() % 150) + 1);
  while (state.KeepRunning()) {
    require(engine.execute(add).applied == limits::list_items, "every id is found");
    require(engine.execute(RemoveEffect{add.ids, "Burn"}).removed == 0, "nothing burns");
  }
}
BENCHMARK(effects)->Arg(1)->Arg(limits::effects_on_a_monster)->Unit(benchmark::kMillisecond);

enum class Before : uint8 { Nothing, Despawn, MassDeath };

void list_10(benchmark::State& state, Before before) {
  Engine engine;
  spawn(engine, million, plain);
  for (Id id = 1; before == Before::MassDeath && id <= million; ++id) {
    if (id % 100'000 != 0) engine.execute(Damage{{{id, 9}}});
  }
  while (state.KeepRunning()) {
    if (before == Before::Despawn) {
      engine.execute(Despawn{{5}});
      engine.execute(Spawn{{{.id = 5, .max_hp = 9}}});
    }
    require(engine.execute(List{.count = 10}).monsters.Num() == 10, "the page is full");
  }
}
BENCHMARK_CAPTURE(list_10, usual, Before::Nothing)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(list_10, after_despawn, Before::Despawn)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(list_10, nearly_all_wait, Before::MassDeath)->Unit(benchmark::kMicrosecond);

/// Five monsters of team 7 stand in a corner. The query stands in the middle.
void rare_team(benchmark::State& state, bool reverse) {
  Engine engine;
  std::mt19937_64 random(1);
  std::uniform_real_distribution<float> along(-5'000, 5'000);
  spawn(engine, million, [&](int32 id) {
    if (id % 200'000 == 0) return NewMonster{.max_hp = 9, .team = 7, .pos = {4'900, 4'900}};
    return NewMonster{.max_hp = 9, .pos = {along(random), along(random)}};
  });
  // The farthest come from a scan alone.
  const Lowest query{{1, OrderBy::Distance, reverse, {.team = {{7}}, .near = Near{Position()}}}};
  const MonsterTable& monsters = engine.world().monsters();
  search(monsters, query.query);
  while (state.KeepRunning())
    require(search(monsters, query.query)[0] == monsters.find(200'000), "it is found");
}
BENCHMARK_CAPTURE(rare_team, nearest, false)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(rare_team, scan, true)->Unit(benchmark::kMicrosecond);

/// A spawn and then a `near` query, among 500,000 monsters that fill a cube.
void cube(benchmark::State& state) {
  Engine engine;
  std::mt19937_64 random(1);
  std::uniform_real_distribution<float> along(0, 1'000);
  const auto anywhere = [&] { return Position{along(random), along(random), along(random)}; };
  const auto newcomer = [&](int32 /*id*/) { return NewMonster{.max_hp = 9, .pos = anywhere()}; };
  const auto ask = [&] {
    engine.execute(Lowest{{.count = 5, .where = {.near = Near{anywhere(), 100}}}});
  };
  spawn(engine, 500'000, newcomer);
  ask();
  double slowest_ms = 0;
  while (state.KeepRunning()) {
    spawn(engine, 1, newcomer);
    const std::clock_t start = std::clock();
    ask();
    slowest_ms =
        std::max(slowest_ms, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  state.counters["slowest_ms"] = slowest_ms;
}
BENCHMARK(cube)->Iterations(5'000)->Unit(benchmark::kMicrosecond);

}  // namespace

std::vector<Goal> declare_suite() {
  using enum Goal::Kind;
  return {{"effects/1024", TimesSlower, 2, "effects/1"},
          {"list_10/after_despawn", TimesSlower, 3, "list_10/usual"},
          {"list_10/nearly_all_wait", TimesSlower, 10, "list_10/usual"},
          {"rare_team/nearest", TimesSlower, 3, "rare_team/scan"},
          {"cube", Counter, 5, "slowest_ms"}};
}

}  // namespace lasthit::bench
