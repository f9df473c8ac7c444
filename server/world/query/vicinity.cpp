#include "server/world/query/vicinity.hpp"

#include "server/world/index/simd_filter.hpp"

namespace lasthit {

bool Vicinity::follow(const MonsterTable& monsters, const Sphere& sphere, int32 most) {
  if (rests_ > 0) {
    --rests_;
    return false;
  }
  const PositionColumn& positions = monsters.columns().pos;
  odometer_ += std::sqrt(distance_squared(std::exchange(centre_, sphere.centre), sphere.centre));
  odometer_ += positions.drift() - std::exchange(drift_, positions.drift());
  const bool has_followed = follow_changes(monsters, sphere) && watched_.Num() <= most;
  if (!has_followed && !gather(monsters, sphere, most)) {
    *this = {};
    rests_ = 64;
    return false;
  }
  test_those_due(positions, sphere);
  revision_ = monsters.revision();
  return true;
}

void Vicinity::watch(const Columns& columns, Slot slot) {
  if (columns.hp[slot] > 0) watched_.Add({.slot = slot});
}

bool Vicinity::follow_changes(const MonsterTable& monsters, const Sphere& sphere) {
  const std::optional<uint64> revision = std::exchange(revision_, std::nullopt);
  if (!revision || (sphere.radius + odometer_) * (1 + 1e-9) > reach_.radius) return false;
  const ChangeSet* const changes = monsters.changes().since(*revision);
  if (changes == nullptr) return false;
  const SlotSet& jumped = changes->jumped();
  if (jumped.added().IsEmpty()) return true;
  if (jumped.added().Num() > (4 * watched_.Num()) + 64) return false;

  has_changed_ |= watched_.RemoveAll([&](Watched it) { return jumped.has(it.slot); }) > 0;
  const Columns& columns = monsters.columns();
  for (const Slot slot : jumped.added()) {
    if (slot < columns.size() && reach_.holds(columns.pos.get(slot))) watch(columns, slot);
  }
  return true;
}

bool Vicinity::gather(const MonsterTable& monsters, const Sphere& sphere, int32 most) {
  constexpr double reach_to_radius = 1.25;
  const Columns& columns = monsters.columns();
  monsters.changes().start();
  reach_ = {sphere.centre, sphere.radius * reach_to_radius};
  odometer_ = 0;
  has_changed_ = true;
  watched_.Reset();
  if (const auto nearby = monsters.grid().within(reach_)) {
    if (std::ssize(*nearby) > most) return false;
    for (const Slot slot : *nearby) watch(columns, slot);
    return true;
  }
  scan(
      columns,
      [&](Block block) {
        filter_distance(columns, {reach_.centre, 0, reach_.radius_squared()}, block);
      },
      [&](Slot slot) {
        if (watched_.Num() <= most && reach_.holds(columns.pos.get(slot))) watch(columns, slot);
      });
  return watched_.Num() <= most;
}

void Vicinity::test_those_due(const PositionColumn& positions, const Sphere& sphere) {
  // The slack outweighs all rounding, that of `due` to a float included.
  const auto reading =
      static_cast<float>(std::min(odometer_ + ((odometer_ + sphere.radius) * 1e-6), 1e30));
  thread_local TArray<Watched*> those_due;
  those_due.Reset();
  those_due.AddUninitialized(watched_.Num());
  Watched** due_end = those_due.GetData();
  for (Watched& it : watched_) {
    *due_end = &it;
    due_end += static_cast<int>(it.due <= reading);
  }
  const std::span<Watched*> due(those_due.GetData(), due_end);
  for (const Watched* const it : due) positions.prefetch(it->slot);
  for (Watched* const each : due) {
    Watched& it = *each;
    const double squared = distance_squared(positions.get(it.slot), sphere.centre);
    const bool is_inside = squared <= sphere.radius_squared();
    has_changed_ |= it.is_inside != is_inside;
    it.is_inside = is_inside;
    it.due = static_cast<float>(
        std::min(odometer_ + std::abs(std::sqrt(squared) - sphere.radius), 1e30));
  }
  if (!std::exchange(has_changed_, false)) return;
  inside_.Reset();
  inside_.AddUninitialized(watched_.Num());
  Slot* end = inside_.GetData();
  for (const Watched it : watched_) {
    *end = it.slot;
    end += static_cast<int>(it.is_inside);
  }
  inside_.SetNum(static_cast<int32>(end - inside_.GetData()));
}

}  // namespace lasthit
