#include "server/store/snapshot.hpp"

namespace lasthit {
namespace {

constexpr int32 items_a_record = 2'048;

class SnapshotWriter {
 public:
  SnapshotWriter(Tick tick, Generation generation, const ByteSink& sink)
      : tick_(tick), sink_(&sink), frames_(buffer_, FileKind::Snapshot, generation) {}

  void record(RecordType type, const auto&... values) {
    frames_.append(buffer_, type, tick_, values...);
    (*sink_)({buffer_.data(), buffer_.size()});
    buffer_.Reset();
  }

  /// convert(source) for each source, in records of a bounded size.
  void records(RecordType type, const auto& sources, auto convert) {
    TArray<decltype(convert(*sources.begin()))> items;
    for (const auto& source : sources) {
      if (items.Add(convert(source)) + 1 == items_a_record) record(type, std::exchange(items, {}));
    }
    if (!items.IsEmpty()) record(type, items);
  }

 private:
  Tick tick_;
  const ByteSink* sink_;
  TArray<char> buffer_;
  FrameWriter frames_;
};

SavedMonster saved_monster(const World& world, Id id) {
  Monster monster = world.roster().monster(world.roster().find(id));
  const bool waits = monster.hp == 0;
  return {
      {id, MoveTemp(monster.kind), waits ? std::nullopt : std::optional(monster.hp), monster.max_hp,
       monster.team, monster.pos, MoveTemp(monster.flags), monster.respawn_ticks},
      waits ? std::optional(world.return_tick(id)) : std::nullopt};
}

void restore_monster(const SavedMonster& saved, World& world) {
  const KindTable& kinds = world.roster().kinds();
  require_known(world, saved.monster.flags);
  Decoder::require(world.roster().find(*saved.monster.id) == INDEX_NONE &&
                   (kinds.size() < limits::kinds || kinds.holders(saved.monster.kind) > 0) &&
                   (!saved.returns_at || *saved.returns_at > world.tick()));
  world.restore(saved.monster, saved.returns_at);
}

void restore_effect(const Affliction& affliction, World& world) {
  const auto& [id, effect] = affliction;
  Decoder::require(world.roster().find_living(id) != INDEX_NONE && effect.next > world.tick() &&
                   !world.effects().has(id, effect.name, effect.source));
  world.restore(affliction);
}

}  // namespace

void encode_snapshot(const World& world, Generation generation, const ByteSink& sink) {
  const Roster& roster = world.roster();
  const DeathPage kept = world.deaths().page(0, world.last_death(), limits::kept_deaths);
  SnapshotWriter out(world.tick(), generation, sink);
  out.record(RecordType::SnapshotStart, roster.highest_id(), kept.missed, roster.flags().names());
  out.records(RecordType::Monsters, roster.ids_after(std::nullopt),
              [&](Id id) { return saved_monster(world, id); });
  out.records(RecordType::Effects, world.effects().all(), [](const Affliction* it) { return *it; });
  out.records(RecordType::Deaths, kept.deaths, [](const Death& death) { return death; });
  out.records(RecordType::Writers, world.writers().by_age(), [](const Once& once) { return once; });
  out.record(RecordType::SnapshotEnd);
}

void restore_record(Record& record, World& world) {
  Decoder& body = record.body;
  Decoder::require(record.type == RecordType::SnapshotStart || record.tick == world.tick());
  switch (record.type) {
    case RecordType::SnapshotStart: {
      const auto highest_id = body.read<Id>();
      Decoder::require(highest_id <= limits::id);
      Decoder::require(world.tick() == 0 && world.roster().size() == 0 && world.last_death() == 0);
      world.restore(record.tick, highest_id, body.read<uint64>());
      for (const FString& name : body.read<FlagNames>()) Decoder::require(world.declare_flag(name));
      break;
    }
    case RecordType::Monsters:
      for (const SavedMonster& saved : body.read<TArray<SavedMonster>>()) {
        restore_monster(saved, world);
      }
      break;
    case RecordType::Effects:
      for (const Affliction& affliction : body.read<TArray<Affliction>>()) {
        restore_effect(affliction, world);
      }
      break;
    case RecordType::Deaths:
      for (const Death& death : body.read<TArray<Death>>()) world.restore(death);
      break;
    case RecordType::Writers:
      for (const Once& once : body.read<TArray<Once>>()) world.apply(once);
      break;
    default:
      Decoder::require(record.type == RecordType::SnapshotEnd);
  }
  body.finish();
}

void require_known(const World& world, const FlagNames& flags) {
  for (const FString& name : flags) Decoder::require(world.roster().flags().names().Contains(name));
}

}  // namespace lasthit
