#include "server/store/replay.hpp"

#include "server/store/snapshot.hpp"
#include "server/world/admission.hpp"

namespace lasthit {
namespace {

// The world trusts its commands, so a record must be one that could have been admitted. No limit
// that a flag can change is looked at.

void check(const World& /*world*/, const auto& /*command*/) {}

void check(const World& world, Spawn& command) {
  for (const NewMonster& monster : command.monsters) require_known(world, monster.flags);
  Decoder::require(!admit_spawn(world, command, std::numeric_limits<int32>::max()));
}

void check(const World& world, Update& command) {
  for (const MonsterUpdate& update : command.monsters) {
    for (const auto* flags : {&update.flags, &update.add_flags, &update.remove_flags}) {
      if (*flags) require_known(world, **flags);
    }
  }
  Decoder::require(!admit_update(world, command));
}

template <typename Command>
void replay(Decoder& body, World& world) {
  auto command = body.read<Command>();
  check(world, command);
  world.apply(command);
}

}  // namespace

void replay_record(Record& record, World& world) {
  Decoder& body = record.body;
  Decoder::require(record.tick >= world.tick());
  world.run_to(record.tick);
  if (const auto once = body.read<std::optional<Once>>()) world.apply(*once);
  switch (record.type) {
      // clang-format off
    case RecordType::Spawn: replay<Spawn>(body, world); break;
    case RecordType::Despawn: replay<Despawn>(body, world); break;
    case RecordType::Update: replay<Update>(body, world); break;
    case RecordType::Move: replay<Move>(body, world); break;
    case RecordType::Damage: replay<Damage>(body, world); break;
    case RecordType::Heal: replay<Heal>(body, world); break;
    case RecordType::AddEffect: replay<AddEffect>(body, world); break;
    case RecordType::RemoveEffect: replay<RemoveEffect>(body, world); break;
    // clang-format on
    case RecordType::Flags:
      for (const FString& name : body.read<FlagNames>()) Decoder::require(world.declare_flag(name));
      break;
    default:
      Decoder::require(record.type == RecordType::Ticks);
  }
  body.finish();
}

}  // namespace lasthit
