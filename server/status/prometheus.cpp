#include "server/status/prometheus.hpp"

#include <fmt/format.h>

#include "server/base/log.hpp"

namespace lasthit {
namespace {

/// Names are the server's own. A label may be a script's.
class Exposition {
 public:
  void family(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text_ += fmt::format("# HELP lasthit_{0} {1}\n# TYPE lasthit_{0} {2}\n", name, help, type);
  }
  /// `suffix` follows the family's name: labels, or a histogram's part.
  void sample(std::string_view suffix, auto value) {
    text_ += fmt::format("lasthit_{}{} {}\n", name_, suffix, value);
  }
  void sample(std::string_view label, std::string_view text, auto value) {
    const FString escaped =
        FString(text).Replace("\\", R"(\\)").Replace("\"", R"(\")").Replace("\n", R"(\n)");
    sample(fmt::format(R"({{{}="{}"}})", label, std::string_view(escaped)), value);
  }

  void gauge(std::string_view name, auto value, std::string_view help) {
    family(name, "gauge", help);
    sample("", value);
  }
  void counter(std::string_view name, uint64 value, std::string_view help) {
    family(name, "counter", help);
    sample("", value);
  }
  void histogram(std::string_view name, const Histogram& histogram, std::string_view help) {
    family(name, "histogram", help);
    uint64 count = 0;
    for (int32 at = 0; at < histogram.bounds_ms.Num(); ++at) {
      count += histogram.counts[at];
      sample(fmt::format(R"(_bucket{{le="{:g}"}})", histogram.bounds_ms[at] / 1'000), count);
    }
    count += histogram.counts.Last();
    sample(R"(_bucket{le="+Inf"})", count);
    sample("_sum", histogram.sum_ms / 1'000);
    sample("_count", count);
  }

  std::string take() { return std::move(text_); }

 private:
  std::string text_;
  std::string_view name_;
};

void add_clock(Exposition& out, const Metrics& metrics) {
  const RunningFigures& running = metrics.totals.running;
  out.gauge("threads", metrics.threads, "Threads that run worlds.");
  out.gauge("uptime_seconds", metrics.info.figures.uptime_seconds, "Time since the start.");
  out.gauge("tick", metrics.info.tick, "The default world's tick.");
  out.counter("ticks_total", metrics.totals.ticks, "Ticks since the start.");
  out.counter("dropped_ticks_total", running.dropped_ticks, "Ticks given up after a stall.");
  out.counter("tick_overruns_total", running.tick_overruns, "Ticks that took longer than a tick.");
  out.histogram("tick_duration_seconds", running.tick_time, "Time that a tick took.");
  out.histogram("tick_lateness_seconds", running.tick_lateness,
                "From a tick's due time to its start.");
}

void add_world(Exposition& out, const Metrics& metrics) {
  const InfoResult& info = metrics.info;
  out.gauge("worlds", metrics.holdings.worlds, "Worlds, the default one included.");
  out.gauge("world_bytes", metrics.holdings.bytes, "About what they hold.");
  out.gauge("monsters", metrics.holdings.living, "Living monsters.");
  out.gauge("waiting_monsters", metrics.holdings.waiting, "Dead monsters that will return.");
  out.gauge("effects", metrics.holdings.effects, "Effects on all monsters.");
  out.gauge("walkers", metrics.holdings.walkers, "Monsters that have an order to walk.");
  out.gauge("paths", metrics.holdings.paths, "Named paths.");
  out.gauge("last_death", info.last_death, "The number of the default world's newest death.");
  out.counter("deaths_total", metrics.totals.deaths, "Deaths since the start.");
  out.counter("hits_total", metrics.totals.running.hits,
              "Hits and heals, those of casts included.");
  out.counter("heap_refills_total", metrics.totals.running.heap_refills,
              "Scans that refilled the reserve.");
}

void add_clients(Exposition& out, const Metrics& metrics) {
  const Counters& counters = metrics.counters;
  out.gauge("connections", metrics.info.connections, "Open connections.");
  out.gauge("max_connections", metrics.max_clients, "The limit on connections that is in force.");
  out.gauge("tickets", metrics.tickets, "Tickets in force.");
  out.gauge("subscriptions", metrics.subscriptions, "Subscriptions of every kind.");
  out.gauge("buffer_bytes", metrics.buffer_bytes, "What all connections hold.");
  out.gauge("writers", metrics.holdings.writers, "Writers whose numbers are remembered.");
  out.gauge("kept_result_bytes", metrics.holdings.kept_result_bytes, "What is kept for resends.");
  out.counter("resends_total", metrics.totals.resends,
              "Writes that were given their first result again.");
  const auto by_method = [&](uint64 MethodCounter::* count) {
    for (std::size_t row = 0; row < methods.size(); ++row) {
      const std::string_view name = methods[row].name;
      if (find_method(name) == row) out.sample("method", name, counters.by_method[row].*count);
    }
    out.sample("method", "unknown", counters.by_method.back().*count);
  };
  out.family("requests_total", "counter", "Requests, by method.");
  by_method(&MethodCounter::requests);
  out.family("errors_total", "counter", "Errors, by method.");
  by_method(&MethodCounter::errors);
  out.family("limit_refusals_total", "counter", "Refusals, by the limit that was passed.");
  for (const auto& [reason, name] : limit_names)
    out.sample("limit", name, counters.refusals.of(reason));
  out.family("refusals_total", "counter", "Errors, by their reason.");
  for (const ReasonEntry& entry : reasons)
    out.sample("reason", entry.name, counters.refusals.of(entry.reason));
  out.counter("token_refusals_total", counters.refusals.bad_tokens(),
              "Requests refused and connections closed for lack of the token.");
  out.counter("unread_waits_total", counters.unread_waits,
              "Times that a connection's requests waited for it to read.");
}

void add_script(Exposition& out, const ScriptFigures& functions) {
  const auto add = [&](const char* name, uint64 FunctionFigures::* count, const char* help) {
    out.family(name, "counter", help);
    for (const auto& [function, figures] : functions)
      out.sample("function", function, figures.*count);
  };
  add("script_calls_total", &FunctionFigures::calls, "Calls and hooks that have run, by function.");
  add("script_failures_total", &FunctionFigures::failures, "Calls and hooks that have failed.");
  add("script_budget_used_total", &FunctionFigures::units, "Units of budget that they have used.");
}

void add_store(Exposition& out, const StoreMetrics& store, const FString& state) {
  out.gauge("storage_failed", int{state == "failed"}, "1 once the journal cannot be written.");
  out.gauge("storage_stalled", int{state == "stalled"}, "1 while a sync has run for over 5 s.");
  out.counter("journal_written_bytes_total", store.journal_bytes, "Written to the journal.");
  out.counter("journal_syncs_total", store.syncs, "Syncs of the journal.");
  out.counter("snapshots_total", store.snapshots, "Snapshots written.");
  out.counter("snapshot_failures_total", store.failed_snapshots, "Snapshots that failed.");
  out.gauge("snapshot_size_bytes", store.snapshot_bytes, "The last snapshot's size.");
  out.gauge("snapshot_pause_seconds", store.snapshot_pause_seconds,
            "How long the last snapshot held the tick up.");
}

}  // namespace

std::string prometheus_text(const Metrics& metrics, bool responsive) {
  Exposition out;
  out.family("build_info", "gauge", "The server's version.");
  out.sample("version", std::string_view(metrics.info.version), 1);
  out.gauge("tick_stuck", int{!responsive},
            "1 while the tick is stuck, and other figures are old.");
  out.counter("log_dropped_lines_total", log::dropped_lines(), "Log lines that nobody took.");
  add_clock(out, metrics);
  add_world(out, metrics);
  add_clients(out, metrics);
  if (!metrics.functions.empty()) add_script(out, metrics.functions);
  if (metrics.store) add_store(out, *metrics.store, metrics.info.storage);
  return out.take();
}

}  // namespace lasthit
