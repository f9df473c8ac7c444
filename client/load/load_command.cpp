// `lasthit load`: uniform damage on a fixed schedule, over one connection. Latency counts from the
// moment a request was due, so a stall shows in every request that it held up.
#include <fmt/core.h>

#include <cmath>
#include <random>
#include <thread>

#include "client/cli/command.hpp"

namespace lasthit::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr uint64 hardest_hit = 100;
/// How long past its duration a run that has fallen behind may go on.
constexpr Seconds grace{1};

struct Plan {
  double duration_seconds = 10;
  int64 hits_per_second = 10'000;
  int64 batch = 100;
  uint64 seed = 1;
};

/// The counts are of hits.
struct Outcome {
  int64 planned = 0;
  int64 answered = 0;
  int64 errors = 0;
  double seconds = 0;
  TArray<double> latencies_ms;  ///< One for each request, sorted.
};

TArray<Id> all_ids(Client& client, const Guards& guards) {
  TArray<Id> ids;
  List page{.count = limits::count, .waiting = true};
  for (bool more = true; more;) {
    const TArray<Monster> monsters = client.call(page, guards).monsters;
    for (const Monster& monster : monsters) ids.Add(monster.id);
    if (ids.IsEmpty()) throw std::runtime_error("the world has no monsters to strike");
    page.after = ids.Last();
    more = monsters.Num() == page.count;
  }
  return ids;
}

Outcome stream(Client& client, const Guards& guards, const Plan& plan) {
  const TArray<Id> ids = all_ids(client, guards);
  const auto rate = static_cast<double>(plan.hits_per_second);
  const Seconds duration(plan.duration_seconds);
  Outcome outcome{.planned = std::max<int64>(std::llround(rate * duration.count()), 1)};
  std::mt19937_64 random(plan.seed);
  Damage request;

  const Clock::time_point start = Clock::now();
  for (int64 sent = 0; sent < outcome.planned && Clock::now() < start + duration + grace;
       sent += plan.batch) {
    request.hits.SetNum(static_cast<int32>(std::min(plan.batch, outcome.planned - sent)));
    for (Hit& hit : request.hits) {
      hit.id = ids[static_cast<int32>(random() % ids.size())];
      hit.amount = static_cast<Hp>(1 + (random() % hardest_hit));
    }
    const auto due = start + Seconds(static_cast<double>(sent) / rate);
    std::this_thread::sleep_until(due);
    try {
      client.call(request, guards);
      outcome.answered += request.hits.Num();
    } catch (const RpcError&) {
      outcome.errors += request.hits.Num();
    }
    outcome.latencies_ms.Add(Seconds(Clock::now() - due).count() * 1000);
  }
  outcome.seconds = std::max<Seconds>(Clock::now() - start, duration).count();
  outcome.latencies_ms.Sort();
  return outcome;
}

void report(const Outcome& outcome, bool json) {
  const auto quantile = [&](double share) {
    const auto rank = static_cast<int32>(std::ceil(share * outcome.latencies_ms.Num()));
    return rank == 0 ? 0 : outcome.latencies_ms[rank - 1];
  };
  const char* const layout =
      json ? R"({{"planned":{},"answered":{},"errors":{},"hits_per_second":{:.1f},)"
             R"("latency_ms":{{"p50":{:.3f},"p99":{:.3f},"p999":{:.3f},"max":{:.3f}}}}})"
           : "hits     {} planned, {} answered, {} refused\n"
             "rate     {:.0f} hits a second\n"
             "latency  p50 {:.3f} ms, p99 {:.3f} ms, p99.9 {:.3f} ms, max {:.3f} ms";
  Console::write(fmt::format(fmt::runtime(layout), outcome.planned, outcome.answered,
                             outcome.errors,
                             static_cast<double>(outcome.answered) / outcome.seconds, quantile(0.5),
                             quantile(0.99), quantile(0.999), quantile(1)) +
                 '\n');
}

void load(const Arguments& arguments, Console& console) {
  Plan plan;
  arguments.read("--duration", plan.duration_seconds, 0.001, 3600.0);
  arguments.read<int64>("--rate", plan.hits_per_second, 1, 999'999'999);
  arguments.read<int64>("--batch", plan.batch, 1, limits::list_items);
  arguments.read("--seed", plan.seed);
  const Outcome outcome = stream(console.client(), console.guards(), plan);
  report(outcome, console.json());
  if (outcome.errors > 0) throw std::runtime_error("the server refused some of the hits");
}

}  // namespace

Command load_command() {
  return {"load",
          "Stream random damage at every monster, and report rate and latency",
          {"load --duration 5 --rate 100000"},
          {{"--duration", "SECONDS", "Default: 10"},
           {"--rate", "N", "Hits a second, each of 1 to 100 HP (default 10000)"},
           {"--batch", "N", "Hits in a request (default 100)"},
           {"--seed", "N", "The same seed gives the same hits (default 1)"}},
          load};
}

}  // namespace lasthit::cli
