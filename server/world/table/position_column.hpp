// Where each monster is. A walker's position follows from its leg and the tick, so a tick costs
// nothing here. The arrays that scans read catch up, in one pass over the walkers, when they are
// next asked for.
//
// Invariant: the arrays are right for each slot whose bit is clear, and for all unless is_behind_.
#pragma once

#include <bit>
#include <lasthit/proto/movement.hpp>

#include "server/world/table/column.hpp"

namespace lasthit {

struct Axes {
  Column<float> x;
  Column<float> y;
  Column<float> z;

  Position get(Slot slot) const {
    return {x.GetData()[slot], y.GetData()[slot], z.GetData()[slot]};
  }
  void set(Slot slot, Position pos) {
    x.set(slot, pos.x);
    y.set(slot, pos.y);
    z.set(slot, pos.z);
  }
};

class PositionColumn {
 public:
  Position get(Slot slot) const {
    return is_behind_ && has_bit(slot) ? legs_[slot].at(static_cast<double>(now_))
                                       : axes_.get(slot);
  }
  /// The monster stands still there.
  void set(Slot slot, Position pos) {
    if (has_bit(slot)) drop_leg(slot);
    axes_.set(slot, pos);
  }
  void remove(Slot slot, Slot last);

  Motion motion(Slot slot) const;
  void set_motion(Slot slot, const Motion& leg);
  bool is_moving(Slot slot) const { return has_bit(slot) && legs_[slot].is_moving(); }
  int32 moving_count() const { return moving_; }
  /// Calls visit(slot) for each that moves, and maybe for some that have just halted.
  void for_each_moving(auto visit) const {
    for (int32 at = 0; at < bits_.Num(); ++at) {
      for (uint64 word = bits_[at]; word != 0; word &= word - 1)
        visit((at * 64) + std::countr_zero(word));
    }
  }

  Tick now() const { return now_; }
  void advance(Tick now) {
    now_ = now;
    is_behind_ |= moving_ > 0;
  }
  const Axes& axes() const {
    if (is_behind_) catch_up();
    return axes_;
  }
  /// Between two readings, no monster has walked further than this has risen.
  double drift() const {
    if (is_behind_) catch_up();
    return drift_;
  }

 private:
  static uint64 bit_of(Slot slot) { return uint64{1} << (static_cast<uint32>(slot) % 64); }
  bool has_bit(Slot slot) const {
    return slot < legs_.Num() &&
           (bits_.GetData()[static_cast<uint32>(slot) / 64] & bit_of(slot)) != 0;
  }
  void add_leg(Slot slot, const Motion& leg);
  void drop_leg(Slot slot);
  void add_drift(double distance_squared) const;
  void catch_up() const;

  mutable Axes axes_;
  TArray<Motion> legs_;          ///< It ends at the last slot that has had one.
  mutable TArray<uint64> bits_;  ///< Those whose leg counts.
  int32 moving_ = 0;
  Tick now_ = 0;
  mutable bool is_behind_ = false;
  mutable double drift_ = 0;
};

/// The other half of a PositionColumn, which only walking changes.
struct MotionColumn {
  const PositionColumn* positions;

  Motion get(Slot slot) const { return positions->motion(slot); }
  void set(Slot /*slot*/, const std::optional<Motion>& /*leg*/) {}
  void remove(Slot /*slot*/, Slot /*last*/) {}
};

}  // namespace lasthit
