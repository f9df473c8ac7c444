#include "server/world/query/vicinity.hpp"

#include "server/world/index/simd_filter.hpp"

namespace lasthit {

std::optional<std::span<const Slot>> Vicinity::around(const MonsterTable& monsters,
                                                      const Sphere& sphere, int32 most) {
  constexpr double reach_to_radius = 1.2;
  if (rests_ > 0) {
    --rests_;
    return std::nullopt;
  }
  if (!follow(monsters, sphere) || slots_.Num() > most) {
    reach_ = {sphere.centre, sphere.radius * reach_to_radius};
    drift_ = monsters.columns().pos.drift();
    if (!gather(monsters, most)) {
      *this = {};
      rests_ = 64;
      return std::nullopt;
    }
  }
  revision_ = monsters.revision();
  return slots_;
}

/// False if it has to start afresh.
bool Vicinity::follow(const MonsterTable& monsters, const Sphere& sphere) {
  const std::optional<uint64> revision = std::exchange(revision_, std::nullopt);
  const PositionColumn& positions = monsters.columns().pos;
  const double crossed =
      std::sqrt(distance_squared(sphere.centre, reach_.centre)) + (positions.drift() - drift_);
  if (!revision || (sphere.radius + crossed) * (1 + 1e-9) > reach_.radius) return false;

  const ChangeSet* const changes = monsters.changes().since(*revision);
  if (changes == nullptr) return false;
  const SlotSet& jumped = changes->jumped();
  if (jumped.added().IsEmpty()) return true;
  if (jumped.added().Num() > (4 * slots_.Num()) + 64) return false;
  slots_.RemoveAll([&](Slot slot) { return jumped.has(slot); });
  for (const Slot slot : jumped.added()) {
    if (slot < monsters.size() && reach_.holds(positions.get(slot))) slots_.Add(slot);
  }
  return true;
}

bool Vicinity::gather(const MonsterTable& monsters, int32 most) {
  const Columns& columns = monsters.columns();
  monsters.changes().start();
  slots_.Reset();
  if (const auto inside = monsters.grid().within(reach_)) {
    if (std::ssize(*inside) > most) return false;
    slots_.Append(inside->data(), std::ssize(*inside));
    slots_.Sort();  // So rows keep their order, which makes a view's work least.
    return true;
  }
  scan(
      columns,
      [&](Block block) {
        filter_distance(columns, {reach_.centre, 0, reach_.radius_squared()}, block);
      },
      [&](Slot slot) {
        if (slots_.Num() <= most && reach_.holds(columns.pos.get(slot))) slots_.Add(slot);
      });
  return slots_.Num() <= most;
}

}  // namespace lasthit
