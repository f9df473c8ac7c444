#include "server/world/reads.hpp"

#include <random>

#include "server/world/row_reader.hpp"

namespace lasthit {
namespace {

void add_whole(const World& world, Slot slot, TArray<Monster>& monsters, int32& bulk) {
  monsters.Add(world.monsters().monster(slot));
  if ((bulk += bulk_of(monsters.Last())) > limits::bulk_a_reply) throw reply_too_long();
}

}  // namespace

GetResult answer(const World& world, const Get& request) {
  GetResult result{.tick = world.tick()};
  int32 bulk = 0;
  result.monsters.Reserve(std::min(request.ids.Num(), limits::count));
  for (const Id id : request.ids) {
    if (const Slot slot = world.monsters().find_living(id); slot != INDEX_NONE) {
      add_whole(world, slot, result.monsters, bulk);
    } else {
      result.missing.Add(id);
    }
  }
  return result;
}

ListResult answer(const World& world, const List& request) {
  const MonsterTable& monsters = world.monsters();
  ListResult result{.tick = world.tick(), .last_death = world.last_death()};
  int32 bulk = 0;
  monsters.id_order().for_each(
      request.after, request.waiting ? Among::All : Among::Living, [&](Id id) {
        Monster monster = monsters.monster(monsters.find(id));
        result.cut_short = (bulk += bulk_of(monster)) > limits::bulk_a_page;
        return !result.cut_short && result.monsters.Add(MoveTemp(monster)) + 1 < request.count;
      });
  return result;
}

LowestFullResult answer(const World& world, const LowestFull& request) {
  LowestFullResult result{.tick = world.tick()};
  int32 bulk = 0;
  for (const Slot slot : world.queries().answer(request.query))
    add_whole(world, slot, result.monsters, bulk);
  return result;
}

HeapResult answer(const World& world, const Heap& /*request*/) {
  HeapResult result{.tick = world.tick()};
  for (const RankKey key : world.monsters().ranking().heap()) {
    result.heap.Add(world.monsters().columns().row(key.slot()));
  }
  return result;
}

LowestResult answer(const World& world, const Lowest& request) {
  const std::span<const Slot> slots = world.queries().answer(request.query);
  RowReader reader(world, request.fields);
  LowestResult result{.tick = world.tick()};
  result.monsters.Reserve(static_cast<int32>(slots.size()));
  for (const Slot slot : slots) result.monsters.Add(reader.read(slot));
  return result;
}

DeathsResult answer(const World& world, const Deaths& request) {
  DeathPage page = world.deaths().page(request.after, world.last_death(), request.count);
  return {world.tick(), MoveTemp(page.deaths), page.missed};
}

ListEffectsResult answer(const World& world, const ListEffects& request) {
  const Slot slot = world.monsters().find_living(request.id);
  return {world.tick(), slot != INDEX_NONE ? world.effects().on(slot) : TArray<ActiveEffect>()};
}

ListPathsResult answer(const World& world, const ListPaths& /*request*/) {
  return {world.tick(), paths_of(world, limits::all_path_points)};
}

GetDataResult answer(const World& world, const GetData& request) {
  const DataTable& data = world.data();
  return {world.tick(), request.names ? data.only(sorted_names(*request.names)) : data.all()};
}

GetScriptResult answer(const World& world, const GetScript& /*request*/) {
  return {world.tick(), world.script()};
}

TArray<Path> paths_of(const World& world, int32 most_points) {
  TArray<Path> paths;
  for (const auto& [name, route] : world.movement().paths().all()) {
    if ((most_points -= route->points().Num()) < 0) break;
    paths.Add({name, route->points(), route->length()});
  }
  return paths;
}

RpcError reply_too_long() {
  return {Reason::ReplyTooLong,
          "the reply's line would be longer than 64 MiB",
          {.limit = limits::reply_bytes}};
}

/// One slot from each stretch of the columns. A fixed stride could fall in step with the rows of an
/// imported table.
TArray<ViewRow> sample_of(const World& world, int32 most, const RowFields& fields) {
  const Columns& columns = world.monsters().columns();
  const int64 count = std::min(columns.size(), most);
  const auto start_of = [&](int64 stretch) {
    return static_cast<Slot>(stretch * columns.size() / count);
  };
  std::minstd_rand random;
  RowReader reader(world, fields);
  TArray<ViewRow> rows;
  for (int64 stretch = 0; stretch < count; ++stretch) {
    const Slot first = start_of(stretch);
    const Slot slot = first + (static_cast<int32>(random()) % (start_of(stretch + 1) - first));
    if (columns.hp[slot] > 0) rows.Add(reader.read(slot));
  }
  return rows;
}

void copy_living(const World& world, const PlainArrays& out) {
  const Columns& columns = world.monsters().columns();
  const Hp* const hp = columns.hp.GetData();
  const auto copy = [&](auto* to, auto write) {
    if (to == nullptr) return;
    for (Slot slot = 0, end = columns.size(), left = out.room; slot < end && left > 0; ++slot) {
      if (hp[slot] == 0) continue;
      to = write(to, slot);
      --left;
    }
  };
  const auto from = [](const auto* column) {
    return [column](auto* to, Slot slot) { return *to = column[slot], to + 1; };
  };
  copy(out.ids, from(columns.id.GetData()));
  copy(out.hp, from(hp));
  copy(out.max_hp, from(columns.max_hp.GetData()));
  copy(out.xyz, [&](float* to, Slot slot) {
    const Position pos = columns.pos.get(slot);
    return std::ranges::copy(std::array{pos.x, pos.y, pos.z}, to).out;
  });
}

TArray<Id> choose_targets(const World& world, const Cast& cast) {
  const std::optional<Near>& near = cast.query.where.near;
  const Source caster = near && near->id == cast.source ? cast.source : Source();
  if (caster && world.monsters().find_living(*caster) == INDEX_NONE) return {};

  Query query = cast.query;
  Skip skip{.unhurt = cast.heal.has_value(), .type = DamageType::of(cast.type), .pure = cast.pure};
  if (cast.damage) {
    skip.is_immune = [&world, pure = cast.pure](Slot slot, const DamageType& type) {
      return world.is_immune(slot, type, pure);
    };
    std::optional<TArray<Id>>& spared = query.where.not_ids;
    if (caster) (spared ? *spared : spared.emplace()).Add(*caster);
  }
  TArray<Id> ids;
  for (const Slot slot : world.queries().answer(query, skip)) {
    ids.Add(world.monsters().columns().id[slot]);
  }
  return ids;
}

}  // namespace lasthit
