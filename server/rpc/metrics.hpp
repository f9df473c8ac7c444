// What the server counts, for `info`, health checks and Prometheus. Every name in here is the
// server's own, so no client can add a series to the metrics or a word to the log.
#pragma once

#include "proto/schema/method_table.hpp"
#include "server/store/store.hpp"

namespace lasthit {

/// In the order of Limit.
inline constexpr std::array limit_names{
    "line",    "nesting", "batch",         "list",        "reply",   "monsters", "ids",    "kinds",
    "effects", "step",    "subscriptions", "connections", "buffers", "memory",   "resists"};
static_assert(limit_names.size() == static_cast<std::size_t>(Limit::Resists) + 1);

struct MethodCounter {
  uint64 requests = 0;
  uint64 errors = 0;
};

struct Refusals {
  std::array<uint64, limit_names.size()> by_limit{};
  uint64 bad_tokens = 0;  ///< Requests without it, and connections closed for lack of it.

  void count(const RpcError& error) {
    if (const auto limit = error.limit()) ++by_limit[static_cast<std::size_t>(*limit)];
    if (error.code() == ErrorCode::BadToken) ++bad_tokens;
  }
  /// Such as " line=2 token=1", for those that have risen.
  std::string rise_since(const Refusals& before) const {
    std::string text;
    const auto add = [&text](const std::string& name, uint64 count) {
      if (count > 0) text += " " + name + "=" + std::to_string(count);
    };
    for (std::size_t at = 0; at < limit_names.size(); ++at) {
      add(limit_names[at], by_limit[at] - before.by_limit[at]);
    }
    add("token", bad_tokens - before.bad_tokens);
    return text;
  }
};

/// Since the start.
struct Counters {
  RunningFigures running;
  /// By what find_method gives, so the last is for all that names no method.
  std::array<MethodCounter, methods.size() + 1> by_method{};
  Refusals refusals;
  uint64 unread_waits = 0;  ///< Times that a connection's requests began to wait for it to read.
  int64 buffer_bytes = 0;   ///< What all connections hold now.
  int32 sessions = 0;       ///< Open now.
  int32 readers = 0;        ///< Those of them that may only read.
};

struct Metrics {
  InfoResult info;
  Counters counters;
  uint64 ticks = 0;  ///< These two count from the start, so that they never fall.
  uint64 deaths = 0;
  int32 subscriptions = 0;
  int32 effects = 0;
  int32 max_clients = 0;
  std::optional<StoreMetrics> store;
};

using Milliseconds = std::chrono::duration<double, std::milli>;

/// Its buckets are fixed, so that two readings can be subtracted.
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
