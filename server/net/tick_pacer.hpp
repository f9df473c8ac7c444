// Decides when ticks are due. Tick n is due at start + n / rate, whatever the ticks before it
// cost, so the clock does not drift. It is told the time, and reads no clock itself.
#pragma once

#include <algorithm>
#include <utility>

#include "server/base/clock.hpp"

namespace lasthit {

class TickPacer {
 public:
  /// After a stall, no more ticks than this are made up for: chasing the rest would starve the
  /// connections.
  static constexpr int64 most_behind = 4;

  TickPacer(double ticks_per_second, TimePoint start) : rate_(ticks_per_second), start_(start) {}

  TimePoint next_due() const {
    const std::chrono::duration<double> offset(static_cast<double>(next_) / rate_);
    return start_ + std::chrono::ceil<TimePoint::duration>(offset);
  }

  /// Whether a tick is due, in which case it counts as run.
  bool take_tick(TimePoint now) {
    if (now < next_start()) return false;
    const int64 excess = std::max<int64>(newest_at(now) - next_ + 1 - most_behind, 0);
    dropped_ += static_cast<uint64>(excess);
    next_ += excess + 1;
    return true;
  }

  /// How many are due, however many that is. They count as run.
  int64 take_all(TimePoint now) {
    const int64 end = std::max(newest_at(now) + 1, next_);
    return end - std::exchange(next_, end);
  }

  /// After a tick, connections may keep the next one waiting for a third of the time that it took.
  /// So an overloaded clock slows down, and shares the thread. Beside other worlds, which count as
  /// clients, it waits for up to the whole of that time.
  void tick_ended(TimePoint start, TimePoint end, bool is_alone = true) {
    share_ends_ = end + ((end - start) / (is_alone ? 3 : 1));
    note_client(end);
  }
  /// The share ends early once no client has needed the thread for a millisecond.
  void note_client(TimePoint now) {
    quiet_at_ = std::max(quiet_at_, now + std::chrono::milliseconds(1));
  }
  /// When the next tick should start.
  TimePoint next_start() const { return std::max(next_due(), std::min(share_ends_, quiet_at_)); }

  uint64 dropped_ticks() const { return dropped_; }

 private:
  int64 newest_at(TimePoint now) const {
    return static_cast<int64>(std::chrono::duration<double>(now - start_).count() * rate_);
  }

  double rate_;
  TimePoint start_;
  TimePoint share_ends_;
  TimePoint quiet_at_;
  int64 next_ = 1;
  uint64 dropped_ = 0;
};

}  // namespace lasthit
