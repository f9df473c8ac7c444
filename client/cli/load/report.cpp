#include "client/cli/load/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "client/cli/json_views.hpp"
#include "client/cli/text.hpp"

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
  if (!report.plan.hits_per_second || report.zone) return busy;
  const Durations& own = tally.own_lateness;
  const int64 late_requests = own.total() - own.count_up_to(tolerable_lateness);
  const bool late = late_requests > std::max(tolerable_late_requests, own.total() / 100) &&
                    own.quantile_ms(0.99) > tally.latency.quantile_ms(0.99) / 2;
  return late || (busy && tally.held_back > 0);
}

// The server's histograms.

void add_rise(Histogram& sum, const Histogram& before, const Histogram& after) {
  sum.bounds_ms = after.bounds_ms;
  sum.counts.SetNum(std::min(after.counts.Num(), before.counts.Num()));
  for (int32 i = 0; i < sum.counts.Num(); ++i) sum.counts[i] += after.counts[i] - before.counts[i];
  sum.sum_ms += after.sum_ms - before.sum_ms;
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

void add_request_rows(Table& table, const Tally& tally) {
  const auto row = [&](const char* name, const std::string& text) { table.add({{name}, {text}}); };
  row("requests", fmt::format("{} planned, {} answered, {} refused, {} unanswered", tally.planned,
                              tally.answered, tally.errors, tally.unanswered()));
  row("hits",
      fmt::format("{:.0f} a second; {:.1f}% were heals, {:.1f}% found no living monster; {}",
                  hits_per_second(tally), 100 * ratio(tally.hits.heals, tally.hits.all),
                  100 * missed_share(tally), counted(tally.hits.kills, "kill")));
  row("latency", summary(tally.latency));
}

/// By the ticks that the matches have run.
double each_match_second(int64 count, const Report& report) {
  return report.server ? horde_tick_rate * ratio(count, total(report.server->tick_time)) : 0;
}

double kills_a_match_second(const Report& report) {
  return each_match_second(report.tally.hits.kills, report);
}

double bytes_a_player_second(const Report& report, const HordeTally& horde) {
  return each_match_second(horde.bytes_received, report) / heroes_a_match;
}

void add_horde_rows(Table& table, const Report& report, const HordeTally& horde) {
  table.add(
      {{"kills"}, {fmt::format("{:.1f} a second in each match", kills_a_match_second(report))}});
  table.add({{"bytes"},
             {fmt::format("{:.1f} KB a second to each player",
                          bytes_a_player_second(report, horde) / 1'000)}});
}

void add_zone_rows(Table& table, const ZoneTally& zone, const Tally& tally) {
  table.add({{"moves"},
             {fmt::format("{:.0f} a second on the server, from {} orders",
                          ratio(zone.moves, tally.seconds), zone.orders)}});
  table.add({{"bytes"},
             {fmt::format("{:.0f} KB a second sent, {:.0f} received",
                          ratio(zone.bytes.sent, tally.seconds) / 1'000,
                          ratio(zone.bytes.received, tally.seconds) / 1'000)}});
  table.add({{"hit to notice"}, {summary(zone.hit_to_notice)}});
}

// JSON.

Json as_json(const Durations& times) {
  return {{"p50", times.quantile_ms(0.5)},
          {"p99", times.quantile_ms(0.99)},
          {"p999", times.quantile_ms(0.999)},
          {"max", times.quantile_ms(1)}};
}

Json as_json(const Histogram& histogram) {
  const auto bound = [&](double share) {
    const std::optional<double> ms = bound_ms(histogram, share);
    return ms ? Json(*ms) : Json(nullptr);
  };
  return {{"mean", ratio(histogram.sum_ms, total(histogram))},
          {"p99_at_most", bound(0.99)},
          {"max_at_most", bound(1)}};
}

}  // namespace

RunningFigures ticks_between(const TArray<std::pair<RunningFigures, RunningFigures>>& worlds) {
  RunningFigures sum;
  for (const auto& [before, after] : worlds) {
    sum.dropped_ticks += after.dropped_ticks - before.dropped_ticks;
    sum.tick_overruns += after.tick_overruns - before.tick_overruns;
    add_rise(sum.tick_time, before.tick_time, after.tick_time);
    add_rise(sum.tick_lateness, before.tick_lateness, after.tick_lateness);
  }
  return sum;
}

std::string progress_line(const Plan& plan, const Tally& tally) {
  const std::string time = fmt::format("{:.1f} of {} s, ", tally.seconds, plan.duration_seconds);
  if (plan.pattern == Pattern::Horde) return time + counted(tally.notifications, "notification");
  return time + fmt::format("{:.0f} hits a second, p99 {:.3f} ms, {}", hits_per_second(tally),
                            tally.latency.quantile_ms(0.99), counted(tally.errors, "error"));
}

std::string as_text(const Report& report) {
  const auto& [plan, tally, server, verification, zone, horde] = report;
  Table table({{""}, {""}});
  const auto row = [&](const char* name, const std::string& text) { table.add({{name}, {text}}); };
  const std::string shape = zone    ? counted(plan.players, "player")
                            : horde ? counted(plan.worlds.Num(), "world")
                                    : counted(plan.connections, "connection") + ", " +
                                          counted(plan.batch, "hit") + " a request";
  row("run", fmt::format("{} for {:.2f} s, {}{}", name_of(plan.pattern), tally.seconds, shape,
                         tally.interrupted ? ", interrupted" : ""));
  horde ? add_horde_rows(table, report, *horde) : add_request_rows(table, tally);
  if (zone) add_zone_rows(table, *zone, tally);
  if (plan.hits_per_second && !zone) row("own lateness", summary(tally.own_lateness));
  row("own CPU", fmt::format("{:.0f}% of a core", 100 * cpu_share(tally)));
  if (plan.subscribers > 0) {
    row("subscribers",
        fmt::format("{}, sent {}", plan.subscribers, counted(tally.notifications, "window")));
  }
  if (server) add_server_rows(table, *server);
  if (verification) {
    row("verify", fmt::format("{}: {}", name_of(verification->verdict), verification->detail));
  }
  return table.render(false) + (horde ? "" : '\n' + chart(tally.latency));
}

void print_as_json(const Report& report) {
  const auto& [plan, tally, server, verification, zone, horde] = report;
  Json json{{"pattern", name_of(plan.pattern)},
            {"seconds", tally.seconds},
            {"planned", tally.planned},
            {"sent", tally.sent},
            {"answered", tally.answered},
            {"errors", tally.errors},
            {"unanswered", tally.unanswered()},
            {"held_back", tally.held_back},
            {"hits", tally.hits.all},
            {"hits_per_second", hits_per_second(tally)},
            {"heals", tally.hits.heals},
            {"kills", tally.hits.kills},
            {"missed_share", missed_share(tally)},
            {"notifications", tally.notifications},
            {"latency_ms", as_json(tally.latency)},
            {"interrupted", tally.interrupted}};
  if (!tally.failure.empty()) json["failure"] = printable(tally.failure);
  json["tester"] = {{"bottleneck", tester_is_bottleneck(report)}, {"cpu_share", cpu_share(tally)}};
  if (zone) {
    json.update({{"players", plan.players},
                 {"moves", zone->moves},
                 {"orders", zone->orders},
                 {"moves_per_second", ratio(zone->moves, tally.seconds)},
                 {"bytes_sent", zone->bytes.sent},
                 {"bytes_received", zone->bytes.received},
                 {"hit_to_notice_ms", as_json(zone->hit_to_notice)}});
  }
  if (horde) {
    json.update({{"worlds", plan.worlds.Num()},
                 {"bytes_received", horde->bytes_received},
                 {"bytes_per_player_second", bytes_a_player_second(report, *horde)},
                 {"kills_per_match_second", kills_a_match_second(report)}});
  }
  if (plan.hits_per_second && !zone) json["tester"]["lateness_ms"] = as_json(tally.own_lateness);
  if (server) {
    json["server"] = {{"ticks", total(server->tick_time)},
                      {"tick_overruns", server->tick_overruns},
                      {"dropped_ticks", server->dropped_ticks},
                      {"tick_time_ms", as_json(server->tick_time)},
                      {"tick_lateness_ms", as_json(server->tick_lateness)}};
  }
  if (verification) json["verify"] = name_of(verification->verdict);
  print_report(std::move(json));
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
