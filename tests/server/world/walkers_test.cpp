// Scans, the grid and vicinities all lag behind walkers. None of that may show in an answer.
#include <doctest/doctest.h>

#include <random>

#include "server/world/rules/world.hpp"
#include "tests/server/world/search.hpp"

namespace lasthit {
namespace {

/// Walkers who turn, halt, chase and are moved, on a square of side 200 whose corner is far out.
class Crowd {
 public:
  Crowd(int32 size, float corner, float top_speed) : corner_(corner), top_speed_(top_speed) {
    world.apply(SetPath{"zigzag", {place(), place(), place(), place(), place()}});
    Spawn spawn;
    for (Id id = 1; std::cmp_less_equal(id, size); ++id)
      spawn.monsters.Add({.id = id, .max_hp = 9, .pos = place(), .speed = speed(), .go = order()});
    world.apply(spawn);
  }

  Position place() { return {corner_ + between(0, 200), between(0, 200), between(0, 3)}; }
  Id anyone() { return 1 + (random_() % world.monsters().columns().id.size()); }

  void play() {
    world.apply(Update{{{.id = anyone(), .speed = speed(), .go = order()}}});
    world.apply(Move{{{anyone(), place()}}});
    world.apply(Step{random_() % 8 == 0 ? 7 : 1});
  }

  /// By a sort of everyone.
  TArray<Slot> expected(const Query& query) const {
    const Columns& columns = world.monsters().columns();
    const Position centre = centre_of(world.monsters(), query.where).value();
    const double radius = query.where.near.value().radius.value_or(1e12);
    std::vector<std::tuple<double, Id, Slot>> ranks;
    for (Slot slot = 0; slot < columns.size(); ++slot) {
      const double squared = distance_squared(columns.pos.get(slot), centre);
      if (squared <= radius * radius)
        ranks.emplace_back(query.reverse ? -squared : squared, columns.id[slot], slot);
    }
    const auto end = ranks.begin() + std::min<int64>(query.count, std::ssize(ranks));
    std::ranges::partial_sort(ranks, end);
    TArray<Slot> slots;
    for (auto it = ranks.begin(); it != end; ++it) slots.Add(std::get<Slot>(*it));
    return slots;
  }

  World world{100};

 private:
  float between(float least, float most) {
    return std::uniform_real_distribution(least, most)(random_);
  }
  float speed() { return random_() % 4 == 0 ? top_speed_ : between(0, top_speed_); }
  Go order() {
    if (random_() % 3 == 0) return {.to = {{place(), place()}}};
    if (random_() % 9 == 0) return {.chase = Id{1}, .stop_distance = 3, .every_ticks = 4};
    return {.path = "zigzag", .at = between(0, 400), .loop = true};
  }

  std::mt19937_64 random_{5};
  float corner_;
  float top_speed_;
};

TEST_CASE("queries and views among walkers are exact, in any crowd, place and hurry") {
  using Setting = std::tuple<int32, float, float>;
  for (const Setting& setting : {Setting{700, 0, 0.7F}, Setting{4'500, 0, 0.3F},
                                 Setting{700, 0, 30}, Setting{700, 3e7F, 0.1F}}) {
    auto crowd = std::make_from_tuple<Crowd>(setting);
    const Query seen{999, OrderBy::Distance, false, {.near = Near{.radius = 12, .id = 2}}};
    const QueryRegistry::Handle view = crowd.world.queries().hold(seen, Sorting::ByRank);
    for (int round = 0; round < 150; ++round) {
      INFO(std::get<0>(setting), " walkers at ", std::get<1>(setting), ", round ", round);
      crowd.play();
      const Near around{.radius = 6, .id = crowd.anyone()};
      const Near anywhere{crowd.place()};
      for (const Query& query : {Query{999, OrderBy::Distance, false, {.near = around}},
                                 Query{3, OrderBy::Distance, round % 5 == 0, {.near = anywhere}}})
        REQUIRE(search(crowd.world.monsters(), query) == crowd.expected(query));
      REQUIRE(TArray<Slot>(view->answer()) == crowd.expected(seen));
    }
  }
}

}  // namespace
}  // namespace lasthit
