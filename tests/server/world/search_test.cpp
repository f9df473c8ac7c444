// Each source of candidates against a full sort. A case's queries are of the shape that is served
// by the source that it names.
#include "server/world/query/search.hpp"

#include <doctest/doctest.h>

#include <random>
#include <vector>

#include "tests/server/world/search.hpp"

namespace lasthit {
namespace {

double squared_gap(Position a, Position b) {
  const double dx = double{a.x} - b.x;
  const double dy = double{a.y} - b.y;
  const double dz = double{a.z} - b.z;
  return (dx * dx) + (dy * dy) + (dz * dz);
}

enum class Skipped : uint8 { Nobody, Unhurt, Invulnerable };

bool passes(const Monster& m, const Filter& where, Skipped skip) {
  const auto has = [&](const FString& flag) { return m.flags.Contains(flag); };
  if (m.hp == 0 || (skip == Skipped::Unhurt && m.hp == m.max_hp)) return false;
  if (skip == Skipped::Invulnerable && has("Invulnerable")) return false;
  if (where.near && where.near->radius) {
    const double radius = *where.near->radius;
    if (squared_gap(m.pos, where.near->pos.value()) > radius * radius) return false;
  }
  return (!where.kind || where.kind->Contains(m.kind)) &&
         (!where.team || where.team->Contains(m.team)) &&
         (!where.ids || where.ids->Contains(m.id)) &&
         (!where.not_ids || !where.not_ids->Contains(m.id)) &&
         (!where.flags || std::ranges::all_of(*where.flags, has)) &&
         (!where.not_flags || std::ranges::none_of(*where.not_flags, has)) &&
         (!where.injured || *where.injured == (m.hp < m.max_hp)) &&
         (!where.below_percent || m.hp * 100 < m.max_hp * *where.below_percent);
}

/// HP is small here, so equal fractions are equal doubles, and unequal ones are not.
double rank_of(const Monster& m, const Query& query) {
  const auto hp = static_cast<double>(m.hp);
  const auto max_hp = static_cast<double>(m.max_hp);
  if (query.by == OrderBy::Distance) return squared_gap(m.pos, query.where.near->pos.value());
  if (query.by == OrderBy::Percent) return hp / max_hp;
  return query.by == OrderBy::Deficit ? hp - max_hp : hp;
}

struct Searched {
  explicit Searched(int32 size = 1'500, int32 k = 20) : table(k) {
    const std::array<FString, 4> kinds{"Imp", "IMP", "Ogre", "Bat"};
    const std::array<FlagNames, 4> flags{FlagNames{}, FlagNames{"Boss"},
                                         FlagNames{"Boss", "Flying"}, FlagNames{"Invulnerable"}};
    for (Id n = 0; table.size() < size; ++n) {
      const Hp max_hp = 1 + below(40);
      monsters.push_back({n * 7'919 % 100'003, kinds.at(random() % 4), max_hp, max_hp,
                          static_cast<Team>(below(4)), anywhere(), flags.at(random() % 4)});
      change_hp(table.add(monsters.back()));
    }
  }

  int32 below(int64 end) { return static_cast<int32>(random() % static_cast<uint64>(end)); }
  Position anywhere() {
    return {static_cast<float>(below(200)), static_cast<float>(below(200)),
            static_cast<float>(below(3))};
  }
  Id any_id() { return monsters[random() % monsters.size()].id; }
  /// Some come to 0, and so wait.
  void change_hp(Slot slot) {
    Monster& monster = monsters[static_cast<std::size_t>(slot)];
    monster.hp = below(monster.max_hp + 1);
    table.set_hp(slot, monster.hp);
  }

  /// Any order, with a few conditions on fields, and a centre with no radius.
  Query any_query() {
    Query query{1 + below(below(2) == 0 ? 10 : 80), static_cast<OrderBy>(below(4)), below(2) == 0};
    Filter& where = query.where;
    where.near = Near{anywhere()};
    if (below(5) == 0) where.kind = TArray<FString>{"imp", "Nobody"};
    if (below(5) == 0) where.team = TArray<Team>{3, 1};
    if (below(5) == 0) where.not_ids = TArray<Id>{any_id(), any_id(), any_id()};
    if (below(5) == 0) where.flags = FlagNames{"Boss"};
    if (below(5) == 0) where.not_flags = FlagNames{"Flying"};
    if (below(5) == 0) where.injured = below(2) == 0;
    if (below(5) == 0) where.below_percent = 1 + below(100);
    return query;
  }

  void check(const Query& query, Skipped skip = Skipped::Nobody) const {
    struct Ranked {
      double rank;
      Id id;
    };
    std::vector<Ranked> all;
    for (const Monster& m : monsters) {
      if (!passes(m, query.where, skip)) continue;
      all.push_back({(query.reverse ? -1 : 1) * rank_of(m, query), m.id});
    }
    std::sort(all.data(), all.data() + all.size(),
              [](Ranked a, Ranked b) { return a.rank != b.rank ? a.rank < b.rank : a.id < b.id; });
    Skip skipped{.unhurt = skip == Skipped::Unhurt};
    if (skip == Skipped::Invulnerable) {
      skipped.is_immune = [&](Slot slot, const DamageType&) {
        return has_flag(table.columns().flags[slot], Flag::Invulnerable);
      };
    }
    const TArray<Slot> found = search(table, query, skipped);
    REQUIRE(found.Num() == std::min<int64>(query.count, std::ssize(all)));
    const Ranked* expected = all.data();
    for (const Slot slot : found) REQUIRE(table.columns().id[slot] == expected++->id);
  }

  /// Checks random queries, each as `shape` leaves it, while HP changes.
  void check_many(int rounds, auto shape) {
    for (int round = 0; round < rounds; ++round) {
      CAPTURE(round);
      Query query = any_query();
      shape(query);
      check(query, round % 4 == 0 ? static_cast<Skipped>(1 + below(2)) : Skipped::Nobody);
      for (int times = 0; times < 5; ++times) change_hp(below(table.size()));
    }
  }

  std::mt19937_64 random{1};
  std::vector<Monster> monsters;  ///< By slot.
  MonsterTable table;
};

TEST_CASE_FIXTURE(Searched, "a search among given ids counts each once, and skips the unknown") {
  check_many(40, [&](Query& query) {
    TArray<Id>& ids = query.where.ids.emplace();
    for (int32 left = below(30); left > 0; --left) ids.Add(any_id());
    if (!ids.IsEmpty()) ids.Append(TArray<Id>{ids[0], 999'999});
  });
}

TEST_CASE_FIXTURE(Searched, "the ranking serves the lowest by HP, within k and beyond it") {
  for (const int32 count : {1, 19, 20, 21, 200, 1'000, 10'000}) check({count});
  check_many(60, [](Query& query) {
    query.by = OrderBy::Health;
    query.reverse = false;
  });
}

TEST_CASE("in a large world, the ranking's reserve serves a filtered query") {
  Searched world(40'000);
  world.check({40, OrderBy::Health, false, {.team = TArray<Team>{1}}});
  REQUIRE(64 * world.table.ranking().reserve().Num() <= world.table.size());
  world.check({200, OrderBy::Health, false, {.team = TArray<Team>{1}, .injured = false}});
}

TEST_CASE_FIXTURE(Searched, "the grid serves a small radius") {
  check_many(100, [&](Query& query) {
    query.where.near->radius = below(16);
    REQUIRE(table.grid()
                .within({query.where.near->pos.value(), *query.where.near->radius})
                .has_value());
  });
}

TEST_CASE_FIXTURE(Searched, "widening spheres serve the nearest, with a radius or without") {
  check_many(100, [&](Query& query) {
    query.count = 1 + below(12);
    query.by = OrderBy::Distance;
    query.reverse = false;
    if (below(2) == 0) query.where.near->radius = below(60);
    if (below(10) == 0) query.where.near->pos = Position{-1e6, 1e6, 0};
  });
}

TEST_CASE_FIXTURE(Searched, "a scan serves every other order, and a wide radius") {
  check_many(150, [&](Query& query) {
    query.reverse |= query.by == OrderBy::Health || query.by == OrderBy::Distance;
    if (below(3) == 0) query.where.near->radius = 100 + below(100);
  });
}

TEST_CASE("a world smaller than k, or than a vector's block, is searched whole") {
  for (const int32 size : {1, 19, 64, 65}) Searched(size).check_many(40, [](Query& /*query*/) {});
}

TEST_CASE_FIXTURE(Searched, "an empty list of kinds, teams or ids matches nobody") {
  CHECK(search(table, {.where = {.kind = TArray<FString>{}}}).IsEmpty());
  CHECK(search(table, {.where = {.team = TArray<Team>{}}}).IsEmpty());
  CHECK(search(table, {.where = {.ids = TArray<Id>{}}}).IsEmpty());
}

TEST_CASE("percentages that are equal as doubles are still told apart") {
  MonsterTable table(1);
  for (Id id = 0; id < 300; ++id) {
    const Hp max_hp = limits::hp - static_cast<Hp>(id);
    table.add(Monster{id, "Imp", max_hp - 1, max_hp});
  }
  CHECK(search(table, {2, OrderBy::Percent}) == TArray<Slot>{299, 298});
  CHECK(search(table, {2, OrderBy::Percent, true}) == TArray<Slot>{0, 1});
}

}  // namespace
}  // namespace lasthit
