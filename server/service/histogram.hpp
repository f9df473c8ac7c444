// Durations counted into fixed buckets, so that two readings can be subtracted.
#pragma once

#include <chrono>
#include <lasthit/proto/messages.hpp>

namespace lasthit {

using Milliseconds = std::chrono::duration<double, std::milli>;

inline Histogram empty_histogram() {
  Histogram histogram{
      {0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20, 50, 100, 1'000}};
  histogram.counts.AddZeroed(histogram.bounds_ms.Num() + 1);
  return histogram;
}

inline void add_to(Histogram& histogram, Milliseconds duration) {
  const std::span<const double> bounds = histogram.bounds_ms;
  const auto bucket = std::ranges::lower_bound(bounds, duration.count()) - bounds.begin();
  ++histogram.counts[static_cast<int32>(bucket)];
  histogram.sum_ms += duration.count();
}

}  // namespace lasthit
