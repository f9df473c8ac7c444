// From records back to the world. The world trusts what it is given, so a record must be one that
// could have been written. No limit that a flag can change is looked at.
#include "server/engine/engine.hpp"
#include "server/engine/format_1.hpp"

namespace lasthit {
namespace {

static_assert(
    [] {
      std::array<int, 256> uses{};
      uses[static_cast<uint8>(RecordType::Flags)] = 1;
      detail::Requests::for_each([&]<typename Request>() { ++uses[about<Request>.record]; });
      return *std::max_element(uses.begin() + 1, uses.end()) == 1;
    }(),
    "each write needs its own type of journal record");

void declare_all(World& world, const FlagNames& names) {
  for (const FString& name : names) Decoder::require(world.declare_flag(name));
}

void restore_one(World& world, const SavedMonster& saved) {
  const auto& [monster, returns_at] = saved;
  const KindTable& kinds = world.monsters().kinds();
  Decoder::require(world.monsters().find(monster.id) == INDEX_NONE &&
                   (kinds.size() < limits::kinds || kinds.holders(monster.kind) > 0) &&
                   (returns_at ? monster.hp == 0 && *returns_at > world.tick() : monster.hp > 0));
  Decoder::require(monster.credit.IsEmpty() || (monster.ledger && !returns_at));
  world.restore(monster, returns_at);
  Decoder::require(world.monsters().columns().resist.table().size() <= limits::resist_objects);
}

void restore_one(World& world, const MonsterEffect& placed) {
  const auto& [id, effect] = placed;
  Decoder::require(world.monsters().find_living(id) != INDEX_NONE &&
                   (effect.next == 0 || effect.next > world.tick()) &&
                   (!effect.ends || *effect.ends > world.tick()) &&
                   !world.effects().has(id, effect.name, effect.source));
  world.restore(placed);
}

}  // namespace

template <typename T>
T Engine::read_valid(Record& record) const try {
  T value = record.values.read<T>();
  Decoder::require(!validate(value).too_long);
  return value;
} catch (const RpcError& error) {
  throw BadRecord(std::string("the record makes no sense: ") + error.what());
}

void Engine::restore(Record& record) {
  Decoder::require(record.type == RecordType::SnapshotStart || record.tick == world_.tick());
  switch (record.type) {
    case RecordType::SnapshotStart: {
      const auto start = read_valid<SnapshotStart>(record);
      Decoder::require(world_.tick() == 0 && world_.monsters().size() == 0 &&
                       world_.last_death() == 0);
      world_.restore(record.tick, start.highest_id, start.forgotten_deaths);
      declare_all(world_, start.flags);
      break;
    }
    case RecordType::Monsters:
      for (const auto& saved : read_valid<TArray<SavedMonster>>(record)) restore_one(world_, saved);
      break;
    case RecordType::Effects:
      for (const auto& placed : read_valid<TArray<MonsterEffect>>(record))
        restore_one(world_, placed);
      break;
    case RecordType::Deaths:
      for (const Death& death : read_valid<TArray<Death>>(record)) world_.restore(death);
      break;
    case RecordType::Writers:
      for (const Once& once : read_valid<TArray<Once>>(record)) writers_.record(once);
      break;
    default:
      Decoder::require(record.type == RecordType::SnapshotEnd);
  }
  record.values.finish();
}

void Engine::replay(Record& record) {
  Decoder::require(record.tick >= world_.tick());
  world_.run_to(record.tick);
  if (const auto once = read_valid<std::optional<Once>>(record)) writers_.record(*once);

  bool is_known = record.type == RecordType::Ticks || record.type == RecordType::Flags;
  if (record.type == RecordType::Flags) declare_all(world_, record.values.read<FlagNames>());
  detail::Requests::for_each([&]<typename Command>() {
    if constexpr (about<Command>.record != 0) {
      if (record.type != RecordType{about<Command>.record}) return;
      auto command = this->read_valid<Command>(record);
      Decoder::require(!std::exchange(is_known, true) && !admit(world_, command, {}));
      world_.apply(command);
    }
  });
  if (!is_known)
    throw BadRecord("the record's type is unknown; a newer server may have written it");
  record.values.finish();
}

}  // namespace lasthit
