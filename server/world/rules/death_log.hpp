// The newest deaths, in a ring. The oldest go early if all of them hold too much bulk.
#pragma once

#include <lasthit/proto/limits.hpp>

#include "server/world/table/bulk.hpp"

namespace lasthit {

struct DeathPage {
  TArray<Death> deaths;
  uint64 missed = 0;  ///< Those asked for that are no longer kept.
};

class DeathLog {
 public:
  /// The first death to come is number `last` + 1.
  explicit DeathLog(uint64 last = 0) : start_(last), forgotten_(last), last_(last) {}

  /// The newest `seq`, or 0.
  uint64 last() const { return last_; }
  /// The newest `seq` that is no longer kept, or 0.
  uint64 forgotten() const { return forgotten_; }
  const Death& operator[](uint64 seq) const { return ring_[index_of(seq)]; }

  /// Gives the death its `seq`.
  void append(Death death) {
    bulk_ += bulk_of(death);
    while (last_ - forgotten_ == limits::kept_deaths || bulk_ > limits::kept_bulk) {
      bulk_ -= bulk_of(std::exchange(ring_[index_of(++forgotten_)], {}));
    }
    death.seq = ++last_;
    if (ring_.Num() < limits::kept_deaths) {
      ring_.Add(MoveTemp(death));
    } else {
      ring_[index_of(last_)] = MoveTemp(death);
    }
  }

  /// At most `count` of those from after + 1 to `up_to`, oldest first. It ends early if they are
  /// bulky.
  DeathPage page(uint64 after, uint64 up_to, int32 count) const {
    DeathPage page{.missed = std::clamp(forgotten_, after, up_to) - after};
    int32 bulk = 0;
    for (uint64 seq = after + page.missed + 1; seq <= up_to && page.deaths.Num() < count; ++seq) {
      if ((bulk += bulk_of((*this)[seq])) > limits::bulk_a_page) break;
      page.deaths.Add((*this)[seq]);
    }
    return page;
  }

 private:
  int32 index_of(uint64 seq) const {
    return static_cast<int32>((seq - start_ - 1) % limits::kept_deaths);
  }

  TArray<Death> ring_;
  uint64 start_;
  uint64 forgotten_;
  uint64 last_;
  int32 bulk_ = 0;  ///< Of all that are kept.
};

}  // namespace lasthit
