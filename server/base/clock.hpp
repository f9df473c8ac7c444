// The time, for code that must also run on a fake clock.
#pragma once

#include <chrono>
#include <lasthit/containers/core.hpp>

namespace lasthit {

using TimePoint = std::chrono::steady_clock::time_point;

class Clock {
 public:
  virtual ~Clock() = default;
  virtual TimePoint now() const = 0;
};

/// The time that one connection may take in one go. Reading the clock costs a tenth of a small
/// request, so it is read only after enough work.
class TimeSlice {
 public:
  TimeSlice(const Clock& clock, TimePoint end) : clock_(&clock), end_(end) {}

  /// Work is counted in bytes of input.
  void add_work(int64 bytes) { untimed_work_ += bytes; }
  /// For work that may have taken any time.
  void add_long_work() { add_work(work_between_readings); }

  TimePoint now() const { return clock_->now(); }
  TimePoint deadline() const { return end_; }
  bool is_over() {
    if (untimed_work_ < work_between_readings) return false;
    untimed_work_ = 0;
    return clock_->now() >= end_;
  }

 private:
  static constexpr int64 work_between_readings = 2'048;

  const Clock* clock_;
  TimePoint end_;
  int64 untimed_work_ = 0;
};

}  // namespace lasthit
