// Timing a running server: by the wall clock, and by the tick histograms of its `info` replies.
#pragma once

#include <numeric>
#include <sstream>

#include "tests/bench/pipelined_client.hpp"

namespace lasthit::bench {

using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

double seconds_of(const auto& work) {
  const auto start = Stopwatch::now();
  work();
  return Seconds(Stopwatch::now() - start).count();
}

/// The part of an `info` reply that begins with one of its histograms.
inline std::string histogram_in(const std::string& info, const std::string& name) {
  return info.substr(info.find('"' + name + "\":"));
}

inline std::vector<double> array_in(const std::string& reply, const std::string& key) {
  std::istringstream text(reply.substr(reply.find('[', reply.find('"' + key + "\":"))));
  std::vector<double> numbers;
  for (char mark = 0; text >> mark && mark != ']';) text >> numbers.emplace_back();
  return numbers;
}

/// The upper bound of the bucket that holds the p99 of the ticks between two `info` replies.
inline double p99_ms(const std::string& before, const std::string& after, const std::string& name) {
  std::vector<double> bounds = array_in(histogram_in(after, name), "bounds_ms");
  bounds.push_back(std::numeric_limits<double>::infinity());
  std::vector<double> counts = array_in(histogram_in(after, name), "counts");
  std::ranges::transform(counts, array_in(histogram_in(before, name), "counts"), counts.begin(),
                         std::minus());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  require(counts.size() == bounds.size() && counts.back() > 0, "the server counted its ticks");
  const auto bucket = std::ranges::lower_bound(counts, 0.99 * counts.back()) - counts.begin();
  return bounds[static_cast<size_t>(bucket)];
}

inline double rise_of(const std::string& key, const std::string& before, const std::string& after) {
  return number_in(after, key) - number_in(before, key);
}

inline double mean_tick_ms(const std::string& before, const std::string& after) {
  return rise_of("sum_ms", histogram_in(before, "tick_time"), histogram_in(after, "tick_time")) /
         rise_of("tick", before, after);
}

inline void once(benchmark::internal::Benchmark* run) {
  run->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace lasthit::bench
