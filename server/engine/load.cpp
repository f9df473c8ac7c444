// From records back to the world. The world trusts what it is given, so a record must be one that
// could have been written. No limit that a flag can change is looked at.
#include "server/engine/engine.hpp"
#include "server/engine/rules_1.hpp"

namespace lasthit {
namespace {

static_assert(
    [] {
      std::array<int, 256> uses{};
      for (const RecordType own :
           {RecordType::Flags, RecordType::EpochStart, RecordType::Check, RecordType::Group,
            RecordType::ScriptEvent, RecordType::PulseDelay, RecordType::Draws,
            RecordType::OtherWorld, RecordType::Catalog, RecordType::TickRate,
            RecordType::Presence})
        uses[static_cast<uint8>(own)] = 1;
      detail::Requests::for_each([&]<typename Request>() { ++uses[about<Request>.record]; });
      return *std::max_element(uses.begin() + 1, uses.end()) == 1;
    }(),
    "each write needs its own type of journal record");

uint32 known_rules(uint32 rules) {
  if (rules <= rules_version) return std::max(rules, uint32{1});
  throw BadRecord("its rules, version " + std::to_string(rules) + ", are newer than this server's");
}

double valid_tick_rate(double rate) {
  Decoder::require(rate == 0 || (rate >= 0.001 && rate <= tick_rate_range.most));
  return rate;
}

void declare_all(World& world, const FlagNames& names) {
  for (const FString& name : names)
    Decoder::require(!name.IsEmpty() && name.Len() <= limits::name_bytes &&
                     world.declare_flag(name));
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
  const Slot slot = world.monsters().find(id);
  Decoder::require(slot != INDEX_NONE);
  const bool waits = world.monsters().columns().hp[slot] == 0;
  Decoder::require(
      (!waits || effect.permanent) &&
      (effect.next == 0 || effect.next > (waits ? world.return_tick(id) : world.tick())) &&
      (!effect.ends || *effect.ends > world.tick()) &&
      !world.effects().has(slot, effect.name, effect.source));
  world.restore(placed);
}

void restore_one(World& world, const SavedWalk& saved) {
  Decoder::require(world.monsters().find(saved.monster) != INDEX_NONE && world.restore(saved));
}

void restore_one(World& world, const Is<SetPath, SetData> auto& command) {
  Decoder::require(!admit(world, command, {}));
  world.apply(command);
}

}  // namespace

template <typename T>
T Engine::read_valid(Record& record) const try {
  T value = record.values.read<T>();
  if constexpr (Is<T, AddEffect>) rules_1::drop_unused_every(value.effect);
  Decoder::require(!validate(value).too_long);
  return value;
} catch (const RpcError& error) {
  throw BadRecord(std::string("the record makes no sense: ") + error.what());
}

void Engine::restore(Record& record) {
  Decoder::require(record.type == RecordType::SnapshotStart || record.tick == world_.tick());
  switch (record.type) {
    case RecordType::SnapshotStart:
      restore_start(read_valid<SnapshotStart>(record), record.tick);
      break;
    case RecordType::Monsters:
      for (const auto& saved : read_valid<TArray<SavedMonster>>(record)) restore_one(world_, saved);
      break;
    case RecordType::Effects:
      Decoder::require(world_.movement().size() == 0);
      for (const auto& placed : read_valid<TArray<MonsterEffect>>(record))
        restore_one(world_, placed);
      break;
    case RecordType::Paths:
      for (const auto& path : read_valid<TArray<SetPath>>(record)) restore_one(world_, path);
      break;
    case RecordType::WorldData:
      restore_one(world_, read_valid<SetData>(record));
      break;
    case RecordType::Script:
      world_.apply(read_valid<SetScript>(record));
      break;
    case RecordType::Players:
      for (const Id player : read_valid<TArray<Id>>(record)) players_.insert(player);
      break;
    case RecordType::Walks:
      for (const auto& saved : read_valid<TArray<SavedWalk>>(record)) restore_one(world_, saved);
      break;
    case RecordType::Deaths:
      for (const Death& death : read_valid<TArray<Death>>(record)) world_.restore(death);
      break;
    case RecordType::Writers:
      for (const Once& once : read_valid<TArray<Once>>(record)) writers_.record(once, {});
      break;
    case RecordType::KeptWrites:
      for (KeptWrite& kept : read_valid<TArray<KeptWrite>>(record))
        writers_.record(kept.once, MoveTemp(kept.receipt));
      break;
    case RecordType::WritersForgotten:
      writers_.note_forgotten();
      break;
    default:
      Decoder::require(record.type == RecordType::SnapshotEnd);
  }
  record.values.finish();
}

void Engine::restore_start(const SnapshotStart& start, Tick tick) {
  Decoder::require(world_.tick() == 0 && world_.monsters().size() == 0 && world_.last_death() == 0);
  replayed_rules_ = known_rules(start.rules);
  world_.restore(tick, start.highest_id, start.forgotten_deaths);
  world_.set_hp_moved(start.hp_moved);
  world_.random() = {start.seed, start.draws};
  declare_all(world_, start.flags);
  starts_ = start.starts;
  if (start.tick_rate) tick_rate_ = valid_tick_rate(*start.tick_rate);
}

void Engine::replay(Record& record) {
  Decoder::require(record.tick >= world_.tick());
  world_.run_to(record.tick);
  const auto once = read_valid<std::optional<Once>>(record);
  switch (record.type) {
    case RecordType::Ticks:
      break;
    case RecordType::Flags:
      declare_all(world_, record.values.read<FlagNames>());
      break;
    case RecordType::EpochStart:
      apply(read_valid<EpochStart>(record));
      break;
    case RecordType::ScriptEvent:
      apply(read_valid<ScriptEvent>(record));
      break;
    case RecordType::PulseDelay:
      apply(read_valid<PulseDelay>(record));
      break;
    case RecordType::Draws:
      world_.random().draws = record.values.read<uint64>();
      break;
    case RecordType::Catalog:
      record.values.blob();
      break;
    case RecordType::TickRate:
      tick_rate_ = valid_tick_rate(record.values.read<double>());
      break;
    case RecordType::Presence:
      apply(read_valid<PlayerPresence>(record));
      break;
    case RecordType::Check:
      if (read_valid<CheckValue>(record) == check_value()) break;
      throw BadRecord("the replay has gone astray: it leads to another world than was recorded");
    default:
      replay_command(record);
  }
  if (once) {
    writers_.record(*once, record.values.is_finished() ? Receipt() : read_valid<Receipt>(record));
  }
  record.values.finish();
}

void Engine::replay_command(Record& record) {
  bool is_known = false;
  detail::Requests::for_each([&]<typename Command>() {
    if constexpr (about<Command>.record != 0) {
      if (record.type != RecordType{about<Command>.record}) return;
      is_known = true;
      auto command = this->read_valid<Command>(record);
      Decoder::require(!admit(world_, command, {}));
      if constexpr (Is<Command, AddEffect>) {
        world_.apply(command, replayed_rules_ == 1 ? rules_1::renewed : renewed);
      } else {
        world_.apply(command);
      }
    }
  });
  if (!is_known)
    throw BadRecord("the record's type is unknown; a newer server may have written it");
}

void Engine::apply(const EpochStart& start) {
  if (replayed_rules_ == 1 && writers_.size() >= rules_1::writers) writers_.note_forgotten();
  replayed_rules_ = known_rules(start.rules);
  tick_rate_ = valid_tick_rate(start.tick_rate);
  if (starts_.Num() == limits::kept_starts) starts_.RemoveAt(0);
  starts_.Add({start.epoch, world_.tick(), world_.last_death()});
  world_.set_hp_moved(0);  // Older formats kept no such total, so it counts from here.
}

CheckValue Engine::check_value() const {
  return {world_.last_death(),     world_.living_count(), world_.waiting_count(),
          world_.effects().size(), world_.hp_moved(),     world_.movement().size()};
}

}  // namespace lasthit
