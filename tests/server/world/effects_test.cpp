// Many effects on one monster, against a plain list of them.
#include <doctest/doctest.h>

#include <random>

#include "server/world/reads.hpp"

namespace lasthit {
namespace {

/// What a hit of fire must do, by a walk over the listed effects.
DamageResult expected_of(const TArray<ActiveEffect>& effects, Hp amount) {
  int64 percent = 0;
  Hp shields = 0;
  for (const ActiveEffect& effect : effects) {
    for (const Resistance& member : effect.resist)
      percent += member.type != "ice" ? member.percent * effect.stacks.value_or(1) : 0;
    if (effect.type != "ice") shields += effect.absorb.value_or(0);
  }
  const Hp reduced = amount * (100 - percent) / 100;
  return {.dealt = std::max<Hp>(reduced - shields, 0), .absorbed = std::min(reduced, shields)};
}

Effect any_effect(std::mt19937& random) {
  const std::array types{"fire", "ice", "all"};
  Effect effect{.name = FString::FromInt(static_cast<int32>(random() % 30)),
                .lasts_ticks = static_cast<int32>(1 + (random() % 9)),
                .max_stacks = 2};
  if (random() % 2 == 0) effect.absorb = 1 + (random() % 300);
  if (effect.absorb && random() % 2 == 0) effect.type = types[random() % 2];
  if (random() % 3 == 0) effect.resist = {{types[random() % 3], -3}};
  effect.flags = random() % 9 == 0 ? FlagNames{"Boss"} : FlagNames();
  return effect;
}

TEST_CASE("a monster's defences are those of its effects, as their number rises and falls") {
  std::mt19937 random(1);
  World world(1);
  world.apply(Spawn{{{.id = 1, .max_hp = limits::hp}}});
  int32 most = 0;
  for (int32 round = 0; round < 600; ++round) {
    for (auto left = round % 40 < 20 ? random() % 8 : 0; left > 0; --left)
      world.apply(AddEffect{{1}, any_effect(random), random() % 2});
    world.apply(RemoveEffect{{1}, any_effect(random).name});
    const TArray<ActiveEffect> effects = answer(world, ListEffects{1}).effects;
    const auto grants = [](const ActiveEffect& effect) { return !effect.flags.IsEmpty(); };
    REQUIRE(world.monsters().monster(0).granted.IsEmpty() == !effects.ContainsByPredicate(grants));
    const DamageResult done = world.apply(Damage{.hits = {{1, 200}}, .type = "fire"});
    REQUIRE(done.dealt == expected_of(effects, 200).dealt);
    REQUIRE(done.absorbed == expected_of(effects, 200).absorbed);
    most = std::max(most, effects.Num());
    world.apply(Step{});
  }
  CHECK(most > 16);
}

TEST_CASE("only a monster that has a rule now leaves the short cut of a hit") {
  World world(1);
  const auto& has_rules = world.monsters().columns().has_rules;
  world.apply(Spawn{{{.id = 1, .max_hp = 9, .floor = 3}, {.id = 2, .max_hp = 9, .score = 1}}});
  world.apply(AddEffect{{2}, {.name = "Poison", .damage = 1, .every_ticks = 5}});
  CHECK((has_rules.get(0) && !has_rules.get(1)));
  world.apply(Update{{{.id = 1, .floor = 0}}});
  world.apply(AddEffect{{2}, {.name = "Ward", .absorb = 1}});
  CHECK((!has_rules.get(0) && has_rules.get(1)));
  world.apply(Damage{{{2, 1}}});
  CHECK(!has_rules.get(1));
}

TEST_CASE("a page of long ledgers ends early, and says so") {
  World world(1);
  Monster monster{.kind = "Boss", .hp = 9, .max_hp = 9, .ledger = true};
  while (monster.credit.Num() < limits::credit_sources)
    monster.credit.Add({monster.credit.size(), 1});
  for (; monster.id < 1'600; ++monster.id) world.restore(monster, {});
  const ListResult first = answer(world, List{.count = limits::count});
  CHECK((first.cut_short && first.monsters.Num() == 1'562));
  const ListResult rest = answer(world, List{first.monsters.Last().id, limits::count});
  CHECK((!rest.cut_short && rest.monsters.Num() == 38));
}

}  // namespace
}  // namespace lasthit
