// Where each monster is. A walker's position follows from its leg and the tick, so a tick costs
// nothing here.
//
// Scans read arrays that lag behind the walkers. A scan widens its bounds by the blur, which no
// walker can have strayed beyond, and its caller tests the survivors exactly. The arrays catch up,
// in one pass over the walkers, once those tests have cost about as much as the pass.
#pragma once

#include <bit>
#include <lasthit/proto/movement.hpp>

#include "server/world/table/column.hpp"
#include "server/world/table/prefetch.hpp"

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

/// Whether a new leg starts exactly on the way, as the tick's step ends, or where the monster has
/// been seen in this tick.
enum class Footing : uint8 { Exact, Kept };

class PositionColumn {
 public:
  [[gnu::always_inline]] Position get(Slot slot) const {
    return is_moving(slot) ? legs_.GetData()[slot].at(static_cast<double>(now_)) : axes_.get(slot);
  }
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    if (slot < legs_.Num()) Detail::Prefetch(legs_.GetData() + slot);
  }
  /// The monster stands still there.
  void set(Slot slot, Position pos) {
    if (is_moving(slot)) drop_leg(slot);
    axes_.set(slot, pos);
  }
  void remove(Slot slot, Slot last);

  Motion motion(Slot slot) const;
  void set_motion(Slot slot, const Motion& leg, Footing footing);
  bool is_moving(Slot slot) const {
    return slot < legs_.Num() &&
           (bits_.GetData()[static_cast<uint32>(slot) / 64] & bit_of(slot)) != 0;
  }
  int32 moving_count() const { return moving_; }
  void for_each_moving(auto visit) const {
    for (int32 at = 0; at < bits_.Num(); ++at) {
      for (uint64 word = bits_[at]; word != 0; word &= word - 1)
        visit((at * 64) + std::countr_zero(word));
    }
  }

  Tick now() const { return now_; }
  void advance(Tick now);

  /// Between two readings, no monster has walked further than this has risen.
  double drift() const { return drift_; }
  /// How far anyone can be from its place in a copy that was right at that reading of the drift,
  /// and that has followed all but the walkers since.
  double blur_since(double drift) const { return moving_ > 0 ? drift_ - drift : 0; }

  // For scans.
  const Axes& axes() const { return axes_; }
  double blur() const { return blur_since(caught_up_at_); }
  /// For those that a scan has left to be tested.
  void note_survivors(int32 count) const {
    if (blur() > 0 && (survivors_ += count) > moving_) catch_up();
  }
  void catch_up() const;

 private:
  /// No walker's speed, and no size of its coordinates, is above these.
  struct Bounds {
    double speed_squared = 0;
    double extent = 0;

    void include(const Motion& leg, Position pos);
  };

  static uint64 bit_of(Slot slot) { return uint64{1} << (static_cast<uint32>(slot) % 64); }
  void add_leg(Slot slot, const Motion& leg);
  void drop_leg(Slot slot);

  mutable Axes axes_;
  TArray<Motion> legs_;  ///< It ends at the last slot that has had one.
  TArray<uint64> bits_;  ///< Those that move.
  int32 moving_ = 0;
  Tick now_ = 0;
  double drift_ = 0;
  double drift_before_tick_ = 0;
  mutable Bounds bounds_;
  mutable double caught_up_at_ = 0;  ///< The drift then.
  mutable int32 survivors_ = 0;      ///< Since then.
};

/// The other half of a PositionColumn, which only walking changes.
struct MotionColumn {
  const PositionColumn* positions;

  Motion get(Slot slot) const { return positions->motion(slot); }
  void set(Slot /*slot*/, const std::optional<Motion>& /*leg*/) {}
  void remove(Slot /*slot*/, Slot /*last*/) {}
};

}  // namespace lasthit
