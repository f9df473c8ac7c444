// A log-linear histogram of nanoseconds: each power of two is cut into 128 equal buckets, so it
// has a fixed size and reads at most 0.8% too high.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <lasthit/containers/array.hpp>

namespace lasthit::cli::load {

class Durations {
 public:
  Durations() { counts_.Init(0, bucket_of(std::numeric_limits<int64>::max()) + 1); }

  void add(std::chrono::nanoseconds duration, int64 times = 1) {
    const int64 ns = std::max<int64>(duration.count(), 0);
    counts_[bucket_of(ns)] += times;
    total_ += times;
    max_ns_ = std::max(max_ns_, ns);
  }

  int64 total() const { return total_; }

  /// The least time that `share` of all did not exceed, or 0 if there are none.
  double quantile_ms(double share) const {
    auto left = static_cast<int64>(std::ceil(share * static_cast<double>(total_)));
    int32 bucket = 0;
    while ((left -= counts_[bucket]) > 0) ++bucket;
    return static_cast<double>(std::min(top_of(bucket), max_ns_)) / 1e6;
  }

  /// How many took no longer, to the nearest bucket.
  int64 count_up_to(std::chrono::nanoseconds bound) const {
    int64 count = 0;
    for (int32 bucket = bucket_of(bound.count()); bucket >= 0; --bucket) count += counts_[bucket];
    return count;
  }

 private:
  static constexpr int32 fine_bits = 7;

  static int32 bucket_of(int64 ns) {
    const int32 width = 64 - std::countl_zero(static_cast<uint64>(ns));
    const int32 shift = std::max(width - fine_bits - 1, 0);
    return (shift << fine_bits) + static_cast<int32>(ns >> shift);
  }

  static int64 top_of(int32 bucket) {
    const int32 shift = std::max((bucket >> fine_bits) - 1, 0);
    return (int64{bucket - (shift << fine_bits)} << shift) + ((int64{1} << shift) - 1);
  }

  TArray<int64> counts_;
  int64 total_ = 0;
  int64 max_ns_ = 0;
};

}  // namespace lasthit::cli::load
