#include <doctest/doctest.h>

#include <random>
#include <vector>

#include "server/world/generator.hpp"
#include "server/world/reads.hpp"

namespace lasthit {
namespace {

using Order = std::vector<std::pair<Hp, Id>>;

Order full_sort(const World& world, int32 count) {
  const Columns& columns = world.monsters().columns();
  Order all;
  for (Slot slot = 0; slot < columns.size(); ++slot) {
    if (columns.hp[slot] > 0) all.emplace_back(columns.hp[slot], columns.id[slot]);
  }
  std::ranges::sort(all);
  all.resize(std::min(all.size(), static_cast<std::size_t>(count)));
  return all;
}

Order order_of(const auto& rows) {
  Order order;
  for (const Row& row : rows) order.emplace_back(row.hp, row.id);
  return order;
}

Order lowest(const World& world, int32 count) {
  return order_of(answer(world, Lowest{{.count = count}}).monsters);
}

bool heap_is_exact(const World& world) {
  Order heap = order_of(answer(world, Heap{}).heap);
  const bool is_max_heap = std::ranges::is_heap(heap);
  std::ranges::sort(heap);
  return is_max_heap && heap == full_sort(world, world.monsters().ranking().k());
}

void spawn(World& world, Id id, Hp hp, Hp max_hp, int32 respawn_ticks = 0) {
  world.apply(Spawn{{{.id = id, .hp = hp, .max_hp = max_hp, .respawn_ticks = respawn_ticks}}});
}

/// Half of the changes aim at the weakest, since those are the ones that move the heaps.
void change_at_random(World& world, std::mt19937_64& random, Id ids, Hp most_hp) {
  const auto some_hp = [&] { return 1 + static_cast<Hp>(random() % static_cast<uint64>(most_hp)); };
  const TArray<RankKey>& heap = world.monsters().ranking().heap();
  const Id any_id = random() % ids;
  const bool aimed = !heap.IsEmpty() && random() % 2 == 0;
  const Id id = aimed ? heap[static_cast<int32>(random() % heap.size())].id() : any_id;
  const uint64 roll = random() % 10;
  if (roll < 3) {
    world.apply(Damage{{{id, some_hp()}}});
  } else if (roll < 6) {
    world.apply(Heal{{{id, some_hp()}}});
  } else if (roll < 7) {
    world.apply(Despawn{{id}});
  } else if (roll < 8) {
    world.apply(Step{});
  } else if (world.monsters().find(any_id) == INDEX_NONE) {
    spawn(world, any_id, some_hp(), most_hp, static_cast<int32>(random() % 4));
  }
}

TEST_CASE("the heap equals a full sort after every change") {
  struct Run {
    int32 k;
    Id monsters;
    Hp most_hp;
  };
  uint64 refills = 0;
  for (const Run run : {Run{1, 600, 1'000}, Run{7, 700, 3}, Run{100, 900, 10'000'000'000},
                        Run{100, 60, 20}, Run{3, 4, 5}}) {
    CAPTURE(run.k);
    CAPTURE(run.monsters);
    std::mt19937_64 random(run.monsters);
    World world(run.k);
    for (Id id = 0; id < run.monsters; ++id) {
      const Hp hp = 1 + static_cast<Hp>(random() % static_cast<uint64>(run.most_hp));
      spawn(world, id, hp, run.most_hp, static_cast<int32>(id % 3));
    }
    for (int change = 0; change < 2'000; ++change) {
      change_at_random(world, random, run.monsters, run.most_hp);
      REQUIRE(heap_is_exact(world));
      if (change % 16 == 0) REQUIRE(lowest(world, run.k) == full_sort(world, run.k));
    }
    refills += world.monsters().ranking().refills();
  }
  CHECK(refills > 0);
}

TEST_CASE("a healed member gives its place to number k+1") {
  World world(2);
  for (const Id id : {1U, 2U, 3U}) spawn(world, id, static_cast<Hp>(id) * 10, 100);
  world.apply(Heal{{{1, 80}}});
  CHECK(lowest(world, 2) == Order{{20, 2}, {30, 3}});
}

TEST_CASE("killing the lowest again and again stays exact, with few scans") {
  World world(100);
  generate_monsters(world, 3'000, 7);
  for (int round = 0; round < 31; ++round) {
    Damage skill;
    for (const auto& [hp, id] : full_sort(world, 100)) skill.hits.Add({id, hp});
    world.apply(skill);
    REQUIRE(heap_is_exact(world));
  }
  CHECK(world.living_count() == 0);
  CHECK(world.monsters().ranking().refills() <= 10);
}

TEST_CASE("a refill is exact even if its sample is unlike the world") {
  // Whichever stride it samples by, the even slots are all weak, or else all strong.
  for (const bool even_are_weak : {true, false}) {
    World world(1'000);
    for (Id id = 0; id < 12'000; ++id) {
      const bool is_weak = (id % 2 == 0) == even_are_weak;
      spawn(world, id, static_cast<Hp>(is_weak ? 1 + id : 100'000 - id), 100'000);
    }
    while (world.living_count() > 0) {
      for (const auto& [hp, id] : full_sort(world, 1'500)) world.apply(Damage{{{id, hp}}});
      REQUIRE(heap_is_exact(world));
    }
  }
}

TEST_CASE("at equal HP the lowest ids win, and a count past k is exact too") {
  World world(5);
  for (Id id = 2'000; id > 0; --id) spawn(world, id, 9, 9);
  for (Id id = 1; id <= 1'200; ++id) world.apply(Despawn{{id}});
  CHECK(heap_is_exact(world));
  CHECK(lowest(world, 300) == full_sort(world, 300));
  CHECK(lowest(world, 10'000).size() == 800);
}

TEST_CASE("in a large world, a list of hits does what its hits do one at a time") {
  World together(100);
  World singly(100);
  for (Id id = 1; id <= 33'500; ++id) {
    for (World* world : {&together, &singly}) spawn(*world, id, 50, 50, static_cast<int32>(id % 2));
  }
  // Few ids, at both ends: some are hit twice, some die, and the last ones move into their slots.
  std::mt19937_64 random(3);
  Damage volley;
  for (int n = 0; n < 600; ++n) volley.hits.Add({random() % 100 + (n % 2 == 0 ? 0 : 33'420), 20});
  DamageResult expected;
  for (const Hit& hit : volley.hits) {
    const DamageResult one = singly.apply(Damage{{hit}});
    expected.killed += one.killed;
    expected.missing += one.missing;
  }
  const DamageResult result = together.apply(volley);
  CHECK(result.killed.Num() > 50);
  CHECK(result.killed == expected.killed);
  CHECK(result.missing == expected.missing);
  CHECK(answer(together, Digest{}).digest == answer(singly, Digest{}).digest);
}

TEST_CASE("a filtered query that the reserve answers equals a full sort") {
  World world(10);
  generate_monsters(world, 40'000, 2);
  Order expected = full_sort(world, 2'000);
  const MonsterTable& monsters = world.monsters();
  std::erase_if(expected,
                [&](auto it) { return monsters.columns().team[monsters.find(it.second)] != 1; });
  for (const int32 count : {20, 300}) {
    const Query query{.count = count, .where = {.team = TArray<Team>{Team{1}}}};
    CHECK(order_of(answer(world, Lowest{query}).monsters) ==
          Order(expected.begin(), expected.begin() + count));
  }
}

TEST_CASE("ticks and hits on the strong never rescan the world") {
  World world(100);
  generate_monsters(world, 5'000, 1);
  for (Id id = 1; id <= 5'000; ++id) {
    world.apply(Damage{{{id, 1}}});
    world.apply(Step{});
    world.monsters().ranking().heap();
  }
  CHECK(heap_is_exact(world));
  CHECK(world.monsters().ranking().refills() == 0);
}

}  // namespace
}  // namespace lasthit
