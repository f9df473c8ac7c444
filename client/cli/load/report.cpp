#include "client/cli/load/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "client/cli/table.hpp"
#include "client/cli/text.hpp"
#include "proto/codec/json_writer.hpp"

namespace lasthit::cli::load {
namespace {

constexpr double busy_cpu_share = 0.9;
constexpr std::chrono::milliseconds tolerable_lateness{5};
/// In a short run, one hiccup of the machine is enough to set p99.
constexpr int64 tolerable_late_requests = 10;
constexpr double tolerable_missed_share = 0.25;
constexpr int32 bar_width = 40;

double ratio(auto part, auto whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

double hits_per_second(const Tally& tally) { return ratio(tally.hits.all, tally.seconds); }
double missed_share(const Tally& tally) { return ratio(tally.hits.missed, tally.hits.all); }
double cpu_share(const Tally& tally) { return ratio(tally.cpu_seconds, tally.seconds); }
std::string_view name_of(Pattern pattern) { return pattern_names[static_cast<uint8>(pattern)]; }
std::string_view name_of(Verdict verdict) { return verdict_names[static_cast<uint8>(verdict)]; }

bool tester_is_bottleneck(const Report& report) {
  const Tally& tally = report.tally;
  const bool busy = cpu_share(tally) > busy_cpu_share;
  if (!report.plan.hits_per_second) return busy;
  const Durations& own = tally.own_lateness;
  const int64 late_requests = own.total() - own.count_up_to(tolerable_lateness);
  const bool late = late_requests > std::max(tolerable_late_requests, own.total() / 100) &&
                    own.quantile_ms(0.99) > tally.latency.quantile_ms(0.99) / 2;
  return late || (busy && tally.held_back > 0);
}

// The server's histograms.

Histogram minus(Histogram after, const Histogram& before) {
  for (int32 i = 0; i < std::min(after.counts.Num(), before.counts.Num()); ++i) {
    after.counts[i] -= before.counts[i];
  }
  after.sum_ms -= before.sum_ms;
  return after;
}

uint64 total(const Histogram& histogram) {
  return std::accumulate(histogram.counts.begin(), histogram.counts.end(), uint64{0});
}

/// The bound of the bucket that holds the quantile. Nothing if it is above every bound.
std::optional<double> bound_ms(const Histogram& histogram, double share) {
  const double rank = share * static_cast<double>(total(histogram));
  uint64 seen = 0;
  for (int32 i = 0; i < std::min(histogram.bounds_ms.Num(), histogram.counts.Num()); ++i) {
    seen += histogram.counts[i];
    if (seen > 0 && static_cast<double>(seen) >= rank) return histogram.bounds_ms[i];
  }
  return std::nullopt;
}

// Text.

std::string summary(const Histogram& histogram) {
  const auto bound = [&](double share) {
    const std::optional<double> ms = bound_ms(histogram, share);
    return ms ? fmt::format("<= {} ms", *ms) : "off the scale";
  };
  return fmt::format("mean {:.3f} ms, p99 {}, max {}", ratio(histogram.sum_ms, total(histogram)),
                     bound(0.99), bound(1));
}

std::string summary(const Durations& times) {
  return fmt::format("p50 {:.3f} ms, p99 {:.3f} ms, p99.9 {:.3f} ms, max {:.3f} ms",
                     times.quantile_ms(0.5), times.quantile_ms(0.99), times.quantile_ms(0.999),
                     times.quantile_ms(1));
}

/// A row for each of 10, 20, 50, 100... microseconds, from the fastest request to the slowest.
std::string chart(const Durations& latency) {
  Table table({{"UP TO", Align::Right}, {"REQUESTS", Align::Right}, {""}});
  int64 shown = 0;
  for (int64 decade = 10; shown < latency.total(); decade *= 10) {
    for (const int64 microseconds : {decade, 2 * decade, 5 * decade}) {
      const int64 count = latency.count_up_to(std::chrono::microseconds(microseconds)) - shown;
      if (shown + count == 0 || shown == latency.total()) continue;
      shown += count;
      const double width = std::ceil(bar_width * ratio(count, latency.total()));
      const std::string bar = repeated("█", static_cast<int32>(width));
      table.add(
          {{fmt::format("{} ms", ratio(microseconds, 1000))}, {std::to_string(count)}, {bar}});
    }
  }
  return table.render(false);
}

void add_server_rows(Table& table, const RunningFigures& server) {
  const auto ticks = static_cast<int64>(total(server.tick_time));
  table.add({{"server"},
             {fmt::format("{}, {} overruns, {} dropped", counted(ticks, "tick"),
                          server.tick_overruns, server.dropped_ticks)}});
  if (ticks > 0) table.add({{"tick time"}, {summary(server.tick_time)}});
  if (total(server.tick_lateness) > 0) {
    table.add({{"tick lateness"}, {summary(server.tick_lateness)}});
  }
}

// JSON.

void write_object(JsonWriter& json, std::string_view name, auto write_members) {
  json.raw(fmt::format(R"("{}":{{)", name));
  write_members();
  json.close('}');
  json.raw(",");
}

void write_times(JsonWriter& json, std::string_view name, const Durations& times) {
  write_object(json, name, [&] {
    json("p50", times.quantile_ms(0.5));
    json("p99", times.quantile_ms(0.99));
    json("p999", times.quantile_ms(0.999));
    json("max", times.quantile_ms(1));
  });
}

void write_times(JsonWriter& json, std::string_view name, const Histogram& histogram) {
  write_object(json, name, [&] {
    json("mean", ratio(histogram.sum_ms, total(histogram)));
    json("p99_at_most", bound_ms(histogram, 0.99), or_null(), "");
    json("max_at_most", bound_ms(histogram, 1), or_null(), "");
  });
}

void write_tally(JsonWriter& json, const Tally& tally) {
  json("seconds", tally.seconds);
  json("planned", tally.planned);
  json("sent", tally.sent);
  json("answered", tally.answered);
  json("errors", tally.errors);
  json("unanswered", tally.unanswered());
  json("held_back", tally.held_back);
  json("hits", tally.hits.all);
  json("hits_per_second", hits_per_second(tally));
  json("heals", tally.hits.heals);
  json("kills", tally.hits.kills);
  json("missed_share", missed_share(tally));
  json("notifications", tally.notifications);
  write_times(json, "latency_ms", tally.latency);
  json("interrupted", tally.interrupted);
  if (!tally.failure.empty()) json("failure", std::string_view(printable(tally.failure)));
}

}  // namespace

RunningFigures ticks_between(const RunningFigures& before, const RunningFigures& after) {
  return {.dropped_ticks = after.dropped_ticks - before.dropped_ticks,
          .tick_overruns = after.tick_overruns - before.tick_overruns,
          .tick_time = minus(after.tick_time, before.tick_time),
          .tick_lateness = minus(after.tick_lateness, before.tick_lateness)};
}

std::string progress_line(const Plan& plan, const Tally& tally) {
  return fmt::format("{:.1f} of {} s, {:.0f} hits a second, p99 {:.3f} ms, {}", tally.seconds,
                     plan.duration_seconds, hits_per_second(tally), tally.latency.quantile_ms(0.99),
                     counted(tally.errors, "error"));
}

std::string as_text(const Report& report) {
  const auto& [plan, tally, server, verification] = report;
  Table table({{""}, {""}});
  const auto row = [&](const char* name, const std::string& text) { table.add({{name}, {text}}); };
  row("run", fmt::format("{} for {:.2f} s, {}, {} a request{}", name_of(plan.pattern),
                         tally.seconds, counted(plan.connections, "connection"),
                         counted(plan.batch, "hit"), tally.interrupted ? ", interrupted" : ""));
  row("requests", fmt::format("{} planned, {} answered, {} refused, {} unanswered", tally.planned,
                              tally.answered, tally.errors, tally.unanswered()));
  row("hits",
      fmt::format("{:.0f} a second; {:.1f}% were heals, {:.1f}% found no living monster; {}",
                  hits_per_second(tally), 100 * ratio(tally.hits.heals, tally.hits.all),
                  100 * missed_share(tally), counted(tally.hits.kills, "kill")));
  row("latency", summary(tally.latency));
  if (plan.hits_per_second) row("own lateness", summary(tally.own_lateness));
  row("own CPU", fmt::format("{:.0f}% of a core", 100 * cpu_share(tally)));
  if (plan.subscribers > 0) {
    row("subscribers",
        fmt::format("{}, sent {}", plan.subscribers, counted(tally.notifications, "window")));
  }
  if (server) add_server_rows(table, *server);
  if (verification) {
    row("verify", fmt::format("{}: {}", name_of(verification->verdict), verification->detail));
  }
  return table.render(false) + '\n' + chart(tally.latency);
}

std::string as_json(const Report& report) {
  Bytes bytes;
  JsonWriter json(bytes);
  json.raw("{");
  json("pattern", name_of(report.plan.pattern));
  write_tally(json, report.tally);
  write_object(json, "tester", [&] {
    json("bottleneck", tester_is_bottleneck(report));
    json("cpu_share", cpu_share(report.tally));
    if (report.plan.hits_per_second) write_times(json, "lateness_ms", report.tally.own_lateness);
  });
  if (report.server) {
    write_object(json, "server", [&] {
      json("ticks", total(report.server->tick_time));
      json("tick_overruns", report.server->tick_overruns);
      json("dropped_ticks", report.server->dropped_ticks);
      write_times(json, "tick_time_ms", report.server->tick_time);
      write_times(json, "tick_lateness_ms", report.server->tick_lateness);
    });
  }
  if (report.verification) json("verify", name_of(report.verification->verdict));
  json.close('}');
  return std::string(text_of(bytes));
}

TArray<std::string> warnings(const Report& report) {
  const Tally& tally = report.tally;
  TArray<std::string> all;
  if (tester_is_bottleneck(report)) {
    all.Add("the load tester is itself the bottleneck, so the server may do better than this");
  } else if (tally.held_back > 0) {
    all.Add("the server fell behind, which held back " + counted(tally.held_back, "request"));
  }
  if (tally.unanswered() > 0) {
    all.Add(fmt::format("no answer to {}, of which {} never went out; latency is a lower bound",
                        counted(tally.unanswered(), "planned request"),
                        tally.planned - tally.sent));
  }
  if (missed_share(tally) > tolerable_missed_share) {
    all.Add(fmt::format("{:.0f}% of the hits found no living monster, and cost the server little",
                        100 * missed_share(tally)));
  }
  if (report.verification && report.verification->verdict == Verdict::Undecided) {
    all.Add("--verify could not decide: " + report.verification->detail);
  }
  return all;
}

}  // namespace lasthit::cli::load
