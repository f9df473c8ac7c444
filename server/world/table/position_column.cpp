#include "server/world/table/position_column.hpp"

#include <cmath>

#include "proto/schema/order_key.hpp"

namespace lasthit {

void PositionColumn::remove(Slot slot, Slot last) {
  if (has_bit(slot)) drop_leg(slot);
  if (has_bit(last)) {
    add_leg(slot, legs_[last]);
    drop_leg(last);
  }
  for (Column<float>* axis : {&axes_.x, &axes_.y, &axes_.z}) axis->remove(slot, last);
}

Motion PositionColumn::motion(Slot slot) const {
  if (has_bit(slot)) return legs_[slot];
  const auto [x, y, z] = axes_.get(slot);
  return {x, y, z};
}

void PositionColumn::set_motion(Slot slot, const Motion& leg) {
  if (has_bit(slot)) drop_leg(slot);
  add_leg(slot, leg);
  if (is_behind_) return;
  const Position pos = leg.at(static_cast<double>(now_));
  add_drift(distance_squared(pos, axes_.get(slot)));
  axes_.set(slot, pos);
}

void PositionColumn::add_leg(Slot slot, const Motion& leg) {
  while (slot >= legs_.Num()) {
    legs_.AddDefaulted(64);
    bits_.Add(0);
  }
  legs_[slot] = leg;
  bits_[slot / 64] |= bit_of(slot);
  moving_ += static_cast<int32>(leg.is_moving());
}

void PositionColumn::drop_leg(Slot slot) {
  bits_[slot / 64] &= ~bit_of(slot);
  moving_ -= static_cast<int32>(legs_[slot].is_moving());
}

/// It rounds up, so that a large total loses no small step.
void PositionColumn::add_drift(double distance_squared) const {
  if (distance_squared > 0) drift_ = (drift_ + std::sqrt(distance_squared)) * (1 + 0x1p-50);
}

void PositionColumn::catch_up() const {
  const auto now = static_cast<double>(now_);
  const Motion* const legs = legs_.GetData();
  const std::array columns{axes_.x.GetData(), axes_.y.GetData(), axes_.z.GetData()};
  double longest = 0;
  for_each_moving([&](Slot slot) {
    const Position pos = legs[slot].at(now);
    const Position before{std::exchange(columns[0][slot], pos.x),
                          std::exchange(columns[1][slot], pos.y),
                          std::exchange(columns[2][slot], pos.z)};
    longest = std::max(longest, distance_squared(pos, before));
    if (!legs[slot].is_moving()) bits_[slot / 64] &= ~bit_of(slot);
  });
  add_drift(longest);
  is_behind_ = false;
}

}  // namespace lasthit
