// The newest deaths. The oldest go early if all of them hold too much bulk.
#pragma once

#include <deque>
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
  explicit DeathLog(uint64 last = 0) : forgotten_(last) {}

  /// The newest `seq`, or 0.
  uint64 last() const { return forgotten_ + deaths_.size(); }
  /// The newest `seq` that is no longer kept, or 0.
  uint64 forgotten() const { return forgotten_; }
  const Death& operator[](uint64 seq) const {
    return deaths_[static_cast<std::size_t>(seq - forgotten_ - 1)];
  }

  int64 bytes() const {
    return (std::ssize(deaths_) * int64{sizeof(Death)}) + (bulk_ * memory_a_bulk);
  }
  void limit_to(int64 bytes) {
    most_bytes_ = bytes;
    forget_surplus();
  }

  /// Gives the death its `seq`.
  void append(Death death) {
    bulk_ += bulk_of(death);
    death.seq = last() + 1;
    deaths_.push_back(MoveTemp(death));
    forget_surplus();
  }
  /// While it is held, it forgets nothing.
  void hold(bool is_held) {
    is_held_ = is_held;
    forget_surplus();
  }
  /// Takes back those after this `seq`.
  void truncate(uint64 seq) {
    for (; last() > seq; deaths_.pop_back()) bulk_ -= bulk_of(deaths_.back());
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
  void forget_surplus() {
    while (!is_held_ && (deaths_.size() > limits::kept_deaths || bulk_ > limits::kept_bulk ||
                         bytes() > most_bytes_)) {
      bulk_ -= bulk_of(deaths_.front());
      deaths_.pop_front();
      ++forgotten_;
    }
  }

  std::deque<Death> deaths_;
  uint64 forgotten_;
  int64 bulk_ = 0;  ///< Of all that are kept.
  int64 most_bytes_ = std::numeric_limits<int64>::max();
  bool is_held_ = false;
};

}  // namespace lasthit
