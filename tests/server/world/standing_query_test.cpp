#include "server/world/query/standing_query.hpp"

#include <doctest/doctest.h>

#include <random>

#include "server/world/reads.hpp"
#include "tests/server/world/search.hpp"

namespace lasthit {
namespace {

/// A world that changes a little or a lot between two looks.
class Churn {
 public:
  Churn(uint64 seed, Hp top_hp) : random_(seed), top_hp_(top_hp) {
    while (next_id_ <= 3'000) spawn();
  }

  World& world() { return world_; }

  void change(int32 times) {
    for (; times > 0; --times) {
      const Id id = below(next_id_);
      switch (below(8)) {
        case 0:
          spawn();
          break;
        case 1:
          world_.apply(Despawn{{id}});
          break;
        case 2:
          world_.apply(Move{{{id, somewhere(), static_cast<float>(below(50))}}});
          break;
        case 3:
          world_.apply(Move{{{id, somewhere()}}});
          break;
        case 4:
          world_.apply(
              AddEffect{{id}, {.name = "Ward", .resist = {{{"fire", 100}}}, .lasts_ticks = 3}});
          break;
        case 5:
          world_.apply(Heal{{{id, any_hp()}}});
          break;
        default:
          world_.apply(Damage{{{id, any_hp()}}});
      }
    }
    world_.apply(Step{});
  }

 private:
  uint64 below(uint64 end) { return random_() % end; }
  Hp any_hp() { return 1 + static_cast<Hp>(below(static_cast<uint64>(top_hp_))); }
  Position somewhere() { return {static_cast<float>(below(200)), static_cast<float>(below(200))}; }
  void spawn() {
    world_.apply(Spawn{{{.id = next_id_++,
                         .max_hp = 2 * any_hp(),
                         .team = static_cast<Team>(below(3) * 64),
                         .pos = somewhere(),
                         .respawn_ticks = static_cast<int32>(below(4))}}});
  }

  std::mt19937_64 random_;
  Hp top_hp_;
  Id next_id_ = 1;
  World world_{10};
};

TArray<Query> many_queries() {
  const TArray<Filter> filters{{},
                               {.team = {{64}}},
                               {.injured = true},
                               {.ids = {{5, 6, 7, 8, 9}}},
                               {.near = Near{Position{50, 50}, 20}},
                               {.near = Near{.radius = 500, .id = 7}}};
  TArray<Query> queries;
  for (const Filter& where : filters) {
    for (std::size_t order = 0; order < 2 * order_names.size(); ++order) {
      const auto by = static_cast<OrderBy>(order / 2);
      if (by != OrderBy::Distance || where.near)
        queries.Add({order % 3 == 0 ? 3 : 40, by, order % 2 == 1, where});
    }
  }
  return queries;
}

TEST_CASE("a standing query always equals a fresh search") {
  for (const Hp top_hp : {Hp{3}, limits::hp / 2}) {
    Churn churn(1, top_hp);
    const MonsterTable& monsters = churn.world().monsters();
    const TArray<Query> queries = many_queries();
    TArray<QueryRegistry::Handle> standing;
    for (const Query& query : queries)
      standing.Add(churn.world().queries().hold(query, Sorting::ByRank));
    for (int32 round = 0; round < 30; ++round) {
      churn.change(round % 5 == 4 ? 600 : 15);
      for (int32 at = 0; at < queries.Num(); ++at) {
        if ((round + at) % 7 == 0) continue;  // So that they stand at different revisions.
        INFO("round ", round, ", query ", at);
        REQUIRE(std::ranges::equal(standing[at]->answer(), search(monsters, queries[at])));
      }
    }
  }
}

TEST_CASE("a cast that is repeated follows its kills, and immunities that come and go") {
  Churn churn(2, 1'000);
  World& world = churn.world();
  const Cast cast{.query = {5, OrderBy::Percent, true}, .damage = 1, .type = "fire"};
  const Skip skip{
      .is_immune = [&](Slot slot,
                       const DamageType& type) { return world.is_immune(slot, type, false); },
      .type = DamageType("fire")};
  for (int32 round = 0; round < 60; ++round) {
    const TArray<Id> targets = choose_targets(world, cast);
    TArray<Id> expected;
    for (const Slot slot : search(world.monsters(), cast.query, skip))
      expected.Add(world.monsters().columns().id[slot]);
    REQUIRE(targets == expected);
    world.apply(
        AddEffect{{targets[0]}, {.name = "Ward", .resist = {{{"all", 100}}}, .lasts_ticks = 3}});
    world.apply(Despawn{{targets[1], targets[2]}});
    churn.change(5);
  }
}

TEST_CASE("a standing query is exact after more changes than the log holds") {
  Churn churn(3, 1'000'000);
  World& world = churn.world();
  const Query query{1, OrderBy::Deficit};
  const auto standing = world.queries().hold(query, Sorting::ByRank);
  standing->answer();
  world.apply(Update{{{.id = 77, .hp = 1, .max_hp = limits::hp}}});
  Heal idle;
  idle.hits.Init({5, 0}, ChangeLog::capacity);
  world.apply(idle);
  CHECK(standing->answer()[0] == world.monsters().find(77));
}

}  // namespace
}  // namespace lasthit
