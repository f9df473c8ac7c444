#include "server/engine/engine.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "tests/support/cause.hpp"

namespace lasthit {
namespace {

using Records = std::vector<std::string>;
using enum ErrorCode;

Records records_of(Engine& engine) {
  Records records;
  engine.take_records([&](std::string_view record) { records.emplace_back(record); });
  return records;
}

/// The digest, and what it leaves out.
std::string state_of(const Engine& engine) {
  const World& world = engine.world();
  std::string state = *answer(world, Digest{}).digest;
  state += ", highest id " + std::to_string(world.monsters().highest_id());
  for (const Death& death : answer(world, Deaths{}).deaths) {
    state += ", " + std::to_string(death.id) + " died at " + std::to_string(death.tick);
  }
  engine.writers().save([&](const KeptWrite& kept) {
    state += ", " + std::string(*kept.once.writer) + " at " + std::to_string(kept.once.n);
    state += kept.receipt.result;
  });
  return state + ", " + *FString::Join(engine.flag_names(), "|");
}

Terms once(const char* writer, uint64 n) { return {.guards = {.once = Once{writer, n}}}; }

struct Game {
  Game() {
    engine.keep_records();
    engine.execute(Spawn{{{.id = 1, .hp = 10, .max_hp = 50, .respawn_ticks = 20},
                          {.id = 2, .hp = 20, .max_hp = 20},
                          {.id = 3, .hp = 5, .max_hp = 50, .flags = {"Invulnerable"}},
                          {.id = 4, .hp = 30, .max_hp = 50}}});
    journal = records_of(engine);
  }

  /// The request's error. Every refusal must change nothing, and leave no record.
  RpcError refusal(const auto& request, const Terms& terms = {}) {
    records_of(engine);
    const std::string before = state_of(engine);
    const uint64 revision = engine.revision();
    try {
      engine.execute(request, terms);
    } catch (const RpcError& error) {
      CHECK(state_of(engine) == before);
      CHECK(engine.revision() == revision);
      CHECK(records_of(engine).empty());
      return error;
    }
    throw std::logic_error("the request was not refused");
  }
  std::string fault(const auto& request, const Terms& terms = {}) {
    const RpcError error = refusal(request, terms);
    CHECK(error.code() == BadParameter);
    return test::cause_of(error);
  }
  Hp hp_of(Id id) { return engine.execute(Get{{id}}).monsters[0].hp; }

  /// Makes every kind of write, and leaves an effect and a return pending.
  void play() {
    engine.declare_flag("Stunned");
    engine.execute(Spawn{{{.kind = "Imp", .max_hp = 9, .team = 2}, {.max_hp = 7}}}, once("ann", 1));
    engine.execute(AddEffect{{2, 4}, {.name = "Burn", .damage = 1, .every_ticks = 2}, 8});
    engine.execute(Step{3}, once("bob", 4));
    engine.execute(Damage{.hits = {{1, 99, 7}, {4, 2}}, .source = 0}, once("ann", 2));
    engine.tick();
    engine.execute(Heal{{{4, 1}}});
    engine.execute(Move{{{5, {1.5F, -2, 0}}}});
    engine.execute(Update{{{.id = 4, .team = 0, .add_flags = FlagNames{"Stunned"}}}});
    engine.execute(RemoveEffect{{2}, "burn"});
    engine.execute(Despawn{{6}});
    engine.execute(Cast{.query = {1}, .damage = 3}, once("cat", 0));
    engine.execute(Cast{.query = {2}, .heal = 1});
    engine.execute(Cast{.query = {1},
                        .effect = Effect{.name = "Mend", .heal = 2, .every_ticks = 1, .times = 9}});
    engine.tick();
    engine.tick();
    for (const std::string& record : records_of(engine)) journal.push_back(record);
  }

  /// The copy must be the same now, and after what is pending has happened.
  void check_same_future(Engine& copy) {
    CHECK(state_of(copy) == state_of(engine));
    copy.execute(Step{25});
    engine.execute(Step{25});
    CHECK(state_of(copy) == state_of(engine));
    CHECK(hp_of(1) == 50);
  }

  Engine engine{{.k = 2, .allowance = {.max_monsters = 6}, .epoch = "now"}};
  Records journal;
};

void replay(Engine& engine, const Records& records) {
  for (const std::string& bytes : records) {
    Record record(bytes, format_version);
    engine.replay(record);
  }
}

TEST_CASE_FIXTURE(Game, "of several faults, the one that is highest in the protocol is reported") {
  engine.execute(Step{}, once("ann", 5));
  const Outage outage{{Reason::StorageFailed, "the disk is full"}, engine.revision()};
  Spawn spawn{{{.id = 1, .max_hp = 0}, {.max_hp = 1}, {.max_hp = 1}}};
  Terms terms{.guards = {Once{"ann", 5}, "before"}, .most_rows = 0, .outage = &outage};

  CHECK(refusal(spawn, terms).code() == BadParameter);
  spawn.monsters[0].max_hp = 1;
  CHECK(refusal(spawn, terms).code() == StaleNumber);
  terms.guards.once->n = 6;
  CHECK(std::string(refusal(spawn, terms).what()).starts_with("epoch"));
  terms.guards.epoch = "now";
  CHECK(std::string(refusal(spawn, terms).what()) == "monsters[0]: id 1 is taken");
  spawn.monsters[0].id = 9;
  CHECK(refusal(spawn, terms).reason() == Reason::TooManyMonsters);
  spawn.monsters.Pop();
  CHECK(refusal(spawn, terms).reason() == Reason::ReplyTooLong);
  terms.most_rows = 2;
  CHECK(refusal(spawn, terms).code() == StorageFailed);
  terms.outage = nullptr;
  CHECK(engine.execute(spawn, terms).ids == TArray<Id>{9, 10});
}

TEST_CASE_FIXTURE(Game, "a list that is too long ranks after a bad parameter and a conflict") {
  LowestFull lowest;
  lowest.query.where.ids.emplace().Init(1, limits::where_items);
  CHECK(engine.execute(lowest).monsters.Num() == 1);
  lowest.query.where.ids->Add(1);
  CHECK(std::string(refusal(lowest).what()) == "where.ids has more than 1024 items");
  CHECK(refusal(lowest, {.guards = {.epoch = "before"}}).code() == Conflict);
  lowest.query.where.below_percent = 0;
  CHECK(refusal(lowest).code() == BadParameter);
}

TEST_CASE_FIXTURE(Game, "a typed request is held to the protocol's ranges") {
  CHECK(fault(Damage{{{1, 1}, {2, -1}}}) == "out_of_range/hits/1/1 0");
  CHECK(fault(Heal{{{1, limits::hp + 1}}}) == "out_of_range/hits/0/1 10000000000");
  CHECK(fault(Despawn{{1, ~Id{0}}}) == "out_of_range/ids/1 9007199254740991");
  CHECK(fault(Step{0}) == "out_of_range/ticks 1");
  CHECK(fault(Spawn{{{.kind = "", .max_hp = 1}}}) == "out_of_range/monsters/0/kind 1");
  CHECK(fault(Move{{{1, {0, std::numeric_limits<float>::quiet_NaN()}}}}) ==
        "out_of_range/moves/0/2 -1000000000");
  CHECK(fault(Update{{{.id = 1, .flags = FlagNames{"Wet"}}}}) == "unknown_flag/monsters/0/flags/0");
  CHECK(fault(LowestFull{{.by = static_cast<OrderBy>(order_names.size())}}) == "bad_value/by");
  CHECK(fault(Step{}, once("", 1)) == "out_of_range/once/0 1");
}

TEST_CASE_FIXTURE(Game, "a typed request is held to the rules between its members") {
  CHECK(fault(Spawn{{{.hp = 2, .max_hp = 1}}}) == "conflicting_parameters/monsters/0/hp");
  CHECK(fault(AddEffect{{1}, {"Burn", 1, 1, 1}}) == "conflicting_parameters/effect");
  CHECK(fault(Cast{.damage = 1, .heal = 1}) == "conflicting_parameters");
  CHECK(fault(LowestFull{{.by = OrderBy::Distance}}) == "conflicting_parameters/by");
}

TEST_CASE_FIXTURE(Game, "a writer's number applies once, and a refusal names the highest") {
  const Damage blow{{{4, 1}}};
  engine.execute(blow, once("ann", 7));
  CHECK(engine.execute(blow, once("ann", 7)).dealt == 1);
  CHECK(refusal(blow, once("ann", 0)).last() == 7U);
  engine.execute(blow, once("Ann", 7));
  engine.execute(blow, once("ann", 8));
  CHECK(hp_of(4) == 27);
}

TEST_CASE_FIXTURE(Game, "a request that is refused does not use up its number") {
  CHECK(refusal(Spawn{{{.id = 1, .max_hp = 1}}}, once("ann", 1)).code() == Conflict);
  CHECK(engine.execute(Step{}, once("ann", 1)).tick == 1);
}

TEST_CASE_FIXTURE(Game, "reads and writes run only in the epoch that they name") {
  CHECK(engine.execute(Deaths{}, {.guards = {.epoch = "now"}}).epoch == "now");
  CHECK(refusal(Deaths{}, {.guards = {.epoch = "before"}}).code() == Conflict);
  CHECK(refusal(Step{}, {.guards = {.epoch = "NOW"}}).code() == Conflict);
}

TEST_CASE("a running clock refuses a step, and still ticks") {
  Engine engine({.allowance = {.steps = false}});
  CHECK_THROWS_AS(engine.execute(Step{}), RpcError);
  engine.tick();
  CHECK(engine.world().tick() == 1);
}

TEST_CASE_FIXTURE(Game, "a cast of damage strikes in rank order, and skips the invulnerable") {
  const CastResult result = engine.execute(Cast{.query = {2}, .damage = 15, .source = 77});
  CHECK(result.targets == TArray<CastTarget>{{{1, 0, 50, 10}}, {{2, 5, 20, 15}}});
  CHECK(result.dealt == 25);
  CHECK(result.killed == TArray<Id>{1});
  CHECK(!result.healed);
  CHECK(engine.execute(Deaths{}).deaths[0].source == 77U);
}

TEST_CASE_FIXTURE(Game, "a cast of healing skips the unhurt") {
  const CastResult result = engine.execute(Cast{.query = {3}, .heal = 25});
  CHECK(result.targets ==
        TArray<CastTarget>{{{3, 30, 50, 25}}, {{1, 35, 50, 25}}, {{4, 50, 50, 20}}});
  CHECK(result.healed == 70);
  CHECK(!result.dealt);
}

TEST_CASE_FIXTURE(Game, "a cast of an effect skips nobody, and moves no HP until it pulses") {
  const CastResult result = engine.execute(Cast{.query = {2}, .effect = Effect{"Burn", 4, {}, 1}});
  CHECK(result.targets == TArray<CastTarget>{{{3, 5, 50, 0}}, {{1, 10, 50, 0}}});
  engine.tick();
  CHECK(hp_of(1) == 6);
}

TEST_CASE_FIXTURE(Game, "a cast with no target still uses up its number") {
  const Cast cast{.query = {.where = {.ids = TArray<Id>{}}}, .damage = 1};
  CHECK(engine.execute(cast, once("ann", 1)).targets.IsEmpty());
  CHECK(refusal(Step{}, once("ann", 1)).code() == StaleNumber);
}

TEST_CASE_FIXTURE(Game, "a cast whose targets would not fit in the reply is refused") {
  CHECK(refusal(Cast{.damage = 1}, {.most_rows = 2}).reason() == Reason::ReplyTooLong);
  CHECK(engine.execute(Cast{.damage = 1}, {.most_rows = 3}).dealt == 3);
}

TEST_CASE_FIXTURE(Game, "a read leaves no record, and many ticks leave one") {
  engine.execute(LowestFull{});
  CHECK(records_of(engine).empty());
  for (int times = 0; times < 5; ++times) engine.tick();
  CHECK(records_of(engine).size() == 1);
  CHECK(records_of(engine).empty());
}

TEST_CASE_FIXTURE(Game, "the records replay to the same world, whatever k and the limits are") {
  play();
  Engine copy({.k = 50, .allowance = {.max_monsters = 1}});
  replay(copy, journal);
  check_same_future(copy);
}

TEST_CASE_FIXTURE(Game, "a replay that leads to another world is refused") {
  for (int times = 0; times < 64; ++times) engine.execute(Heal{{{4, 1}}});
  const Records later = records_of(engine);
  Engine copy;
  replay(copy, journal);
  SUBCASE("the same world") { CHECK_NOTHROW(replay(copy, later)); }
  SUBCASE("one point of HP apart") {
    copy.execute(Update{{{.id = 4, .hp = 29}}});
    CHECK_THROWS_AS(replay(copy, later), BadRecord);
  }
}

TEST_CASE("a world lists its last 64 starts") {
  Engine engine;
  for (int times = 0; times < 70; ++times) {
    engine.start(0);
    engine.tick();
  }
  REQUIRE(engine.starts().Num() == 64);
  CHECK(engine.starts()[0].tick == 6);
}

TEST_CASE_FIXTURE(Game, "a saved world is restored whole") {
  play();
  Engine copy;
  engine.save([&](std::string_view bytes) {
    Record record(bytes, format_version);
    copy.restore(record);
  });
  check_same_future(copy);
}

TEST_CASE_FIXTURE(Game, "a hit obeys a combat rule that is the only one in the world") {
  const Resistances half{{"all", 50}};
  const auto dealt = [this] { return engine.execute(Damage{{{4, 10}}}).dealt; };
  SUBCASE("its own resistance") {
    engine.execute(Update{{{.id = 4, .resist = half}}});
    CHECK(dealt() == 5);
  }
  SUBCASE("an effect's resistance") {
    engine.execute(AddEffect{.ids = {4}, .effect = {.name = "Ward", .resist = half}});
    CHECK(dealt() == 5);
  }
  SUBCASE("a shield") {
    engine.execute(AddEffect{.ids = {4}, .effect = {.name = "Ward", .absorb = 3}});
    CHECK(dealt() == 7);
  }
  SUBCASE("a floor") {
    engine.execute(Update{{{.id = 4, .floor = 28}}});
    CHECK(dealt() == 2);
  }
  SUBCASE("a ledger") {
    engine.execute(Update{{{.id = 4, .ledger = true}}});
    CHECK(dealt() == 10);
    CHECK(engine.execute(Get{{4}}).monsters[0].credit.Num() == 1);
  }
  SUBCASE("the combat log") {
    const auto reader = engine.follow_events({});
    CHECK(dealt() == 10);
    CHECK(engine.world().events().end() == 1);
  }
}

TEST_CASE_FIXTURE(Game, "a record that could not have been written is not replayed") {
  const auto record = [](uint8 type, Tick tick, const auto&... values) {
    Bytes bytes;
    Encoder(bytes).all(type, tick, std::optional<Once>(), values...);
    return Records{std::string(text_of(bytes))};
  };
  replay(engine, record(about<Damage>.record, 1, Damage{{{4, 1}}}));
  CHECK_THROWS_AS(replay(engine, record(about<Damage>.record, 0, Damage{{{4, 1}}})), BadRecord);
  CHECK_THROWS_AS(replay(engine, record(about<Damage>.record, 1, Damage{{{4, limits::hp + 1}}})),
                  BadRecord);
  CHECK_THROWS_AS(replay(engine, record(about<Spawn>.record, 1, Spawn{{{.id = 4, .max_hp = 1}}})),
                  BadRecord);
  CHECK_THROWS_AS(replay(engine, record(63, 1)), BadRecord);
  CHECK_THROWS_AS(replay(engine, record(10, 1, EpochStart{"later", 0, rules_version + 1})),
                  BadRecord);
  CHECK(hp_of(4) == 29);
}

}  // namespace
}  // namespace lasthit
