#include "server/world/table/position_column.hpp"

#include <cmath>

#include "proto/schema/order_key.hpp"
#include "server/world/table/vector.hpp"

namespace lasthit {
namespace {

/// It rounds up, so that a large total loses no small step.
double further(double drift, double distance) { return (drift + distance) * (1 + 0x1p-50); }

}  // namespace

void PositionColumn::Bounds::include(const Motion& leg, Position pos) {
  speed_squared = std::max(speed_squared, distance_squared(leg.velocity(), {}));
  extent = std::max(extent, Vector::of(pos).extent());
}

void PositionColumn::remove(Slot slot, Slot last) {
  if (is_moving(slot)) drop_leg(slot);
  if (is_moving(last)) {
    add_leg(slot, legs_[last]);
    drop_leg(last);
  }
  for (Column<float>* axis : {&axes_.x, &axes_.y, &axes_.z}) axis->remove(slot, last);
}

Motion PositionColumn::motion(Slot slot) const {
  if (is_moving(slot)) return legs_[slot];
  const auto [x, y, z] = axes_.get(slot);
  return {x, y, z};
}

void PositionColumn::set_motion(Slot slot, const Motion& leg, Footing footing) {
  const auto now = static_cast<double>(now_);
  const Position pos = leg.at(now);
  const bool ends_step = footing == Footing::Exact;
  const Position before = motion(slot).at(ends_step ? now - 1 : now);
  if (pos != before) {
    const double way = std::sqrt(distance_squared(pos, before));
    drift_ = std::max(drift_, further(ends_step ? drift_before_tick_ : drift_, way));
  }

  if (!leg.is_moving()) return set(slot, pos);
  if (is_moving(slot)) drop_leg(slot);
  if (moving_ == 0) {
    bounds_ = {};
    axes_.set(slot, pos);
    caught_up_at_ = drift_;
  }
  bounds_.include(leg, pos);
  add_leg(slot, leg);
}

void PositionColumn::advance(Tick now) {
  const auto ticks = static_cast<double>(now - std::exchange(now_, now));
  drift_before_tick_ = drift_;
  if (moving_ == 0) return;
  const double way = std::sqrt(bounds_.speed_squared) * ticks;
  bounds_.extent += way;
  // Positions are rounded to floats, at both ends and on three axes.
  drift_ = further(drift_, way + (bounds_.extent * 0x1p-21) + 0x1p-140);
}

void PositionColumn::add_leg(Slot slot, const Motion& leg) {
  while (slot >= legs_.Num()) {
    legs_.AddDefaulted(64);
    bits_.Add(0);
  }
  legs_[slot] = leg;
  bits_[slot / 64] |= bit_of(slot);
  ++moving_;
}

void PositionColumn::drop_leg(Slot slot) {
  bits_[slot / 64] &= ~bit_of(slot);
  --moving_;
}

void PositionColumn::catch_up() const {
  const auto now = static_cast<double>(now_);
  const Motion* const legs = legs_.GetData();
  const std::array columns{axes_.x.GetData(), axes_.y.GetData(), axes_.z.GetData()};
  Bounds bounds;
  for_each_moving([&](Slot slot) {
    const Position pos = legs[slot].at(now);
    std::tie(columns[0][slot], columns[1][slot], columns[2][slot]) = std::tie(pos.x, pos.y, pos.z);
    bounds.include(legs[slot], pos);
  });
  bounds_ = bounds;
  caught_up_at_ = drift_;
  survivors_ = 0;
}

}  // namespace lasthit
