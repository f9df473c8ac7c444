// What the server counts, for `info`, health checks and Prometheus. Every name in here is the
// server's own, but for those of the script's functions, whose number is limited.
#pragma once

#include "proto/schema/method_table.hpp"
#include "server/script/script_host.hpp"
#include "server/store/store.hpp"

namespace lasthit {

/// What the metrics and the log call each limit.
inline constexpr auto limit_names = std::to_array<std::pair<Reason, const char*>>({
    {Reason::LineTooLong, "line"},
    {Reason::NestingTooDeep, "nesting"},
    {Reason::BatchTooLong, "batch"},
    {Reason::ListTooLong, "list"},
    {Reason::ReplyTooLong, "reply"},
    {Reason::StepTooLong, "step"},
    {Reason::TooManyMonsters, "monsters"},
    {Reason::TooManyKinds, "kinds"},
    {Reason::TooManyResists, "resists"},
    {Reason::TooManyEffects, "effects"},
    {Reason::TooManyPaths, "paths"},
    {Reason::TooMuchData, "data"},
    {Reason::TooManyWriters, "writers"},
    {Reason::WorldFull, "world_memory"},
    {Reason::TooManyWorlds, "worlds"},
    {Reason::TooManyTickets, "tickets"},
    {Reason::TooManyRequests, "ticket_requests"},
    {Reason::TooManySubscriptions, "subscriptions"},
    {Reason::TooManyConnections, "connections"},
    {Reason::BuffersFull, "buffers"},
    {Reason::OutOfMemory, "memory"},
});
static_assert(std::ranges::count(reasons, ErrorCode::PastLimit, &ReasonEntry::code) ==
              std::ssize(limit_names));

struct MethodCounter {
  uint64 requests = 0;
  uint64 errors = 0;
};

struct Refusals {
  std::array<uint64, reasons.size()> by_reason{};

  void count(const RpcError& error) { ++by_reason[static_cast<std::size_t>(error.reason())]; }
  uint64 of(Reason reason) const { return by_reason[static_cast<std::size_t>(reason)]; }
  /// Requests without it, and connections closed for lack of it.
  uint64 bad_tokens() const {
    return of(Reason::TokenMissing) + of(Reason::TokenWrong) + of(Reason::TokenLate);
  }
  /// Such as " line=2 token=1", for those that have risen.
  std::string rise_since(const Refusals& before) const {
    std::string text;
    const auto add = [&text](const std::string& name, uint64 count) {
      if (count > 0) text += " " + name + "=" + std::to_string(count);
    };
    for (const auto& [reason, name] : limit_names) add(name, of(reason) - before.of(reason));
    add("token", bad_tokens() - before.bad_tokens());
    return text;
  }
};

/// One thread's, since the start.
struct Counters {
  /// By what find_method gives, so the last is for all that names no method.
  std::array<MethodCounter, methods.size() + 1> by_method{};
  Refusals refusals;
  uint64 unread_waits = 0;  ///< Times that a connection's requests began to wait for it to read.
};

/// Of one world or of many. None of these ever falls.
struct Totals {
  void add(const Totals& other);

  RunningFigures running;
  uint64 ticks = 0;
  uint64 deaths = 0;
  uint64 resends = 0;
};

/// What one world or many hold now.
struct Holdings {
  void add(const Holdings& other);

  int64 worlds = 0;
  int64 bytes = 0;
  int64 living = 0;
  int64 waiting = 0;
  int64 effects = 0;
  int64 walkers = 0;
  int64 paths = 0;
  int64 writers = 0;
  int64 kept_result_bytes = 0;
};

struct ThreadMetrics {
  void add(const ThreadMetrics& other);

  Counters counters;
  Totals totals;
  Holdings holdings;
  ScriptFigures functions;
};

/// Of the server, with those of its first thread.
struct Metrics : ThreadMetrics {
  InfoResult info;  ///< The default world's.
  int32 subscriptions = 0;
  int64 buffer_bytes = 0;
  int32 max_clients = 0;
  int32 threads = 0;
  int64 tickets = 0;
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
