// The newest deaths, in a ring.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

struct DeathPage {
  TArray<Death> deaths;
  uint64 missed = 0;  ///< Those asked for that are no longer kept.
};

class DeathLog {
 public:
  /// The first death to come is number `last` + 1.
  explicit DeathLog(uint64 last = 0) : last_(last) {}

  /// The newest `seq`, or 0.
  uint64 last() const { return last_; }

  /// Gives the death its `seq`.
  void append(Death death) {
    death.seq = ++last_;
    if (ring_.Num() < limits::kept_deaths) {
      ring_.Add(MoveTemp(death));
    } else {
      ring_[oldest_] = MoveTemp(death);
      oldest_ = (oldest_ + 1) % ring_.Num();
    }
  }

  /// At most `count` of those from after + 1 to `up_to`, oldest first.
  DeathPage page(uint64 after, uint64 up_to, int32 count) const {
    const uint64 gone = last_ - ring_.size();
    DeathPage page{.missed = std::clamp(gone, after, up_to) - after};
    for (uint64 seq = after + page.missed; seq < up_to && page.deaths.Num() < count; ++seq) {
      page.deaths.Add(ring_[(oldest_ + static_cast<int32>(seq - gone)) % ring_.Num()]);
    }
    return page;
  }

 private:
  TArray<Death> ring_;
  int32 oldest_ = 0;
  uint64 last_ = 0;
};

}  // namespace lasthit
