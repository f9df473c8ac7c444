// From the world to a snapshot's records.
#include <ranges>

#include "server/engine/engine.hpp"

namespace lasthit {

void Engine::save(const RecordSink& sink) const {
  Bytes buffer;
  const auto put = [&](RecordType type, const auto&... values) {
    Encoder(buffer).all(type, world_.tick(), values...);
    sink(text_of(buffer));
    buffer.Reset();
  };
  // Lists go in records of a bounded size, so that saving and loading need little memory.
  const auto put_list = [&](RecordType type, const auto& sources, auto convert) {
    constexpr int32 items_a_record = 2'048;
    TArray<std::decay_t<decltype(convert(*sources.begin()))>> items;
    for (const auto& source : sources) {
      if (items.Add(convert(source)) + 1 == items_a_record) put(type, std::exchange(items, {}));
    }
    if (!items.IsEmpty()) put(type, items);
  };

  const MonsterTable& monsters = world_.monsters();
  const DeathLog& deaths = world_.deaths();
  put(RecordType::SnapshotStart,
      SnapshotStart{monsters.highest_id(), deaths.forgotten(), flag_names(), rules_version, starts_,
                    tick_rate_, world_.hp_moved(), world_.random().seed, world_.random().draws});
  put_list(RecordType::Paths, world_.movement().paths().all(),
           [](const auto& path) { return SetPath{path.first, path.second->points()}; });
  if (!world_.data().all().IsEmpty()) put(RecordType::WorldData, SetData{world_.data().all()});
  if (!world_.script().empty()) put(RecordType::Script, SetScript{world_.script()});
  TArray<Id> ids;
  ids.Reserve(monsters.size());
  monsters.id_order().for_each({}, Among::All, [&](Id id) { return ids.Add(id) >= 0; });
  put_list(RecordType::Monsters, ids, [&](Id id) {
    SavedMonster saved{monsters.monster(monsters.find(id))};
    if (saved.monster.hp == 0) saved.returns_at = world_.return_tick(id);
    return saved;
  });
  put_list(RecordType::Effects, world_.effects().all(), std::identity());
  ids.RemoveAll([&](Id id) { return monsters.columns().go.find(monsters.find(id)) == nullptr; });
  put_list(RecordType::Walks, ids,
           [&](Id id) { return world_.movement().saved(monsters.find(id)); });
  put_list(RecordType::Deaths, std::views::iota(deaths.forgotten() + 1, deaths.last() + 1),
           [&](uint64 seq) { return deaths[seq]; });
  put_list(RecordType::Players, players_, std::identity());
  constexpr int32 writes_a_record = 64;  // Each may have a long result.
  TArray<KeptWrite> writes;
  writers_.save([&](KeptWrite write) {
    if (writes.Add(MoveTemp(write)) + 1 == writes_a_record)
      put(RecordType::KeptWrites, std::exchange(writes, {}));
  });
  if (!writes.IsEmpty()) put(RecordType::KeptWrites, writes);
  if (writers_.has_forgotten_any()) put(RecordType::WritersForgotten);
  put(RecordType::SnapshotEnd);
}

}  // namespace lasthit
