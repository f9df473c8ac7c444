// Guesses the server's tick, with its fraction, from the ticks that it has told of. A line can be
// late but never early, so the guess jumps forward and only eases back.
#pragma once

#include <chrono>
#include <lasthit/proto/values.hpp>

namespace lasthit::detail {

class TickClock {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// With a rate of 0, it stays at the last tick that it has seen.
  void start(double tick_rate, Tick tick, Time time) {
    rate_ = tick_rate;
    tick_ = static_cast<double>(tick);
    time_ = time;
  }
  void see(Tick tick, Time time) {
    constexpr double longest_jitter_seconds = 0.25;
    const double lead = at(time) - static_cast<double>(tick);
    const bool is_jitter = lead > 0 && lead < rate_ * longest_jitter_seconds;
    tick_ = static_cast<double>(tick) + (is_jitter ? 0.95 * lead : 0);
    time_ = time;
  }
  double at(Time time) const {
    return tick_ + (rate_ * std::chrono::duration<double>(time - time_).count());
  }

 private:
  double rate_ = 0;
  double tick_ = 0;
  Time time_;
};

}  // namespace lasthit::detail
