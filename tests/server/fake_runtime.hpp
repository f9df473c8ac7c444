// A runtime in one thread, on a clock that moves only when it is told to or has nothing else to do.
#pragma once

#include <map>
#include <random>

#include "server/base/runtime.hpp"

namespace lasthit::test {

class FakeRuntime final : public Runtime {
 public:
  using Duration = TimePoint::duration;

  explicit FakeRuntime(uint64 seed = 1) : random_(seed) {}

  TimePoint now() const override {
    if (before_reading) before_reading();
    return now_ += reading_takes;
  }
  int64 unix_ms() const override { return now_.time_since_epoch() / std::chrono::milliseconds(1); }
  uint64 random() override { return random_(); }
  void post(Job job) override { call_at(now_, std::move(job)); }
  void call_at(TimePoint time, Job job) override {
    jobs_.emplace(std::max(time, now_), std::move(job));
  }

  void in_background(Job job, JobDone done) override {
    call_at(now_ + background_delay(), [this, job = std::move(job), done = std::move(done)] {
      std::optional<std::string> failure;
      try {
        job();
      } catch (const std::exception& error) {
        failure = error.what();
      }
      call_at(now_ + background_delay(), [done, failure] { done(failure); });
    });
  }

  ByteSource freeze(const ByteSource& source) override {
    std::vector<std::string> pieces;
    source([&](std::string_view piece) { pieces.emplace_back(piece); });
    return [this, pieces](const ByteSink& sink) {
      for (const std::string& piece : pieces) {
        if (between_pieces) between_pieces(sink);
        sink(piece);
      }
    };
  }

  // The test's side.

  /// Runs the next job, unless none is due by `limit`.
  bool run_one(TimePoint limit = TimePoint::max()) {
    if (jobs_.empty() || jobs_.begin()->first > limit) return false;
    const auto next = jobs_.extract(jobs_.begin());
    now_ = std::max(now_, next.key());
    next.mapped()();
    return true;
  }
  void run_for(Duration time) {
    const TimePoint end = now_ + time;
    while (run_one(end)) {
    }
    now_ = std::max(now_, end);
  }
  /// False if an hour of jobs has not brought it about.
  [[nodiscard]] bool run_until(const auto& condition) {
    const TimePoint limit = now_ + std::chrono::hours(1);
    while (!condition()) {
      if (!run_one(limit)) return false;
    }
    return true;
  }
  /// Lets time pass in the middle of a job, as work does.
  void spend(Duration time) { now_ += time; }

  /// How long a background job takes to start, and again to report.
  std::function<Duration()> background_delay = [] { return std::chrono::milliseconds(1); };
  /// Called while a frozen source is read. Jobs that it runs overlap that, as other threads do.
  std::function<void(const ByteSink&)> between_pieces;
  /// The time that passes with each look at the clock.
  Duration reading_takes{};
  /// It may spend time, for work that the server has done since it last looked.
  Job before_reading;

 private:
  mutable TimePoint now_{std::chrono::hours(1)};
  std::mt19937_64 random_;
  std::multimap<TimePoint, Job> jobs_;
};

}  // namespace lasthit::test
