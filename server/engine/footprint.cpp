#include "server/engine/footprint.hpp"

namespace lasthit {
namespace {

constexpr int64 bytes_a_monster = 128;
constexpr int64 bytes_an_effect = 160;
constexpr int64 bytes_a_walker = 320;
constexpr int64 bytes_a_kind = 128;
constexpr int64 bytes_a_resist = 512;
constexpr int64 bytes_a_path = 256;
constexpr int64 bytes_a_point = 32;
/// Hits fill a ledger, and are never refused, so it counts as full from the start.
constexpr int64 bulk_a_ledger = (limits::credit_sources * 16 / memory_a_bulk) + 1;

void add_order(const auto& monster, Growth& growth) {
  if (!monster.go) return;
  growth.counted += bytes_a_walker;
  growth.bulk += memory_a_bulk * bulk_of(*monster.go);
}

/// Equal ones are shared. Each that differs from the one before it may be new.
template <typename Entry>
int64 kinds_and_resists(const TArray<Entry>& entries) {
  const Entry plain;
  int64 bytes = 0;
  for (const Entry* last = &plain; const Entry& entry : entries) {
    if (entry.kind != plain.kind && entry.kind != last->kind) bytes += bytes_a_kind;
    if (entry.resist != plain.resist && entry.resist != last->resist) bytes += bytes_a_resist;
    last = &entry;
  }
  return bytes;
}

}  // namespace

Growth growth_of(const Spawn& command) {
  Growth growth{(bytes_a_monster * command.monsters.Num()) + kinds_and_resists(command.monsters)};
  for (const NewMonster& monster : command.monsters) {
    add_order(monster, growth);
    growth.bulk += memory_a_bulk * (bulk_of(monster.data) + (monster.ledger ? bulk_a_ledger : 0));
  }
  return growth;
}

Growth growth_of(const Update& command) {
  Growth growth{kinds_and_resists(command.monsters)};
  for (const MonsterUpdate& entry : command.monsters) {
    if (entry.ledger.value_or(false)) growth.bulk += memory_a_bulk * bulk_a_ledger;
    if (entry.go && *entry.go != Go()) add_order(entry, growth);
    if (entry.data) growth.bulk += memory_a_bulk * bulk_of(*entry.data);
  }
  return growth;
}

Growth growth_of(const AddEffect& command) { return {bytes_an_effect * command.ids.Num()}; }
Growth growth_of(const SetPath& command) {
  return {bytes_a_path + (bytes_a_point * command.points.Num())};
}
Growth growth_of(const SetData& command) { return {0, memory_a_bulk * bulk_of(command.data)}; }
Growth growth_of(const SetScript& command) { return {std::ssize(command.source)}; }

int64 Footprint::bytes() {
  const MonsterTable& monsters = world_->monsters();
  const Paths& paths = world_->movement().paths();
  // So a pass is paid for by as many writes as it has monsters to look at.
  if (unmeasured_ > measured_ + (2 * memory_a_bulk * monsters.size())) measure();
  return (bytes_a_monster * monsters.size()) + (bytes_an_effect * world_->effects().size()) +
         (bytes_a_walker * world_->movement().size()) + (bytes_a_kind * monsters.kinds().size()) +
         (bytes_a_resist * monsters.columns().resist.table().size()) +
         (bytes_a_path * paths.size()) + (bytes_a_point * paths.point_count()) +
         std::ssize(world_->script()) + measured_ + unmeasured_;
}

bool Footprint::has_room(const Growth& growth, int64 most_bytes, uint64 revision) {
  const auto fits = [&] { return bytes() + growth.counted + growth.bulk <= most_bytes; };
  if (fits()) return true;
  const bool is_fresh = std::exchange(refused_at_, revision) == revision && unmeasured_ == 0;
  if (!is_fresh && measured_ + unmeasured_ > 0) measure();
  return fits();
}

void Footprint::measure() {
  int64 bulk = bulk_of(world_->data().all());
  for (Slot slot = 0; slot < world_->monsters().size(); ++slot) {
    const Monster monster = world_->monsters().monster(slot);
    bulk += bulk_of(monster) + (monster.ledger ? bulk_a_ledger - monster.credit.Num() : 0);
  }
  measured_ = memory_a_bulk * bulk;
  unmeasured_ = 0;
}

}  // namespace lasthit
