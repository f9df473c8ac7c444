// Whether the real server's clock holds under load, and what a world costs at each power of ten.
#include <atomic>

#include "tests/bench/tick_times.hpp"
#include "tests/bench/usage.hpp"
#include "tests/bench/world_model.hpp"

namespace lasthit::bench {
namespace {

using namespace std::chrono_literals;

constexpr size_t hits_a_request = 100;
constexpr size_t requests_a_burst = 50;
constexpr size_t hits_a_burst = hits_a_request * requests_a_burst;
constexpr size_t subscribers = 100;

/// Deals a million hits and then heals them, over and over, so nobody dies.
class Attacker {
 public:
  Attacker(std::uint16_t port, WorldModel model) : connection_(port) {
    send_all(connection_, encode_bursts(model.everyone(), 1'000, 1, encode_spawn));
    const std::vector<Hit> hits = model.strike_at_random(1'000'000);
    for (const char* method : {"damage", "heal"}) {
      const auto encode = [&](Burst& burst, Hits group) {
        burst.add(request_line(method, hits_params(group)));
      };
      std::ranges::move(encode_bursts(hits, hits_a_request, requests_a_burst, encode),
                        std::back_inserter(bursts_));
    }
  }

  /// Sends a burst every `interval`, catching up when behind. Returns the hits a second.
  double attack(Seconds duration, Seconds interval) {
    double sent = 0;
    const double seconds = seconds_of([&] {
      for (const auto start = Stopwatch::now(); Stopwatch::now() - start < duration; ++sent) {
        std::this_thread::sleep_until(start + sent * interval);
        connection_.send(bursts_[next_++ % bursts_.size()]);
        connection_.await(2 * requests_a_burst);
      }
      connection_.await();
    });
    return sent * hits_a_burst / seconds;
  }

 private:
  BulkConnection connection_;
  std::vector<Burst> bursts_;
  size_t next_ = 0;
};

/// Four sorts of query in turn, with no two alike.
std::string query_of(size_t subscriber) {
  const size_t variant = subscriber / 4;
  switch (subscriber % 4) {
    case 0:
      return fmt::format(R"({{"count":{}}})", 100 - variant);
    case 1:
      return fmt::format(R"({{"count":20,"where":{{"team":{}}}}})", variant);
    case 2:
      return fmt::format(R"({{"count":10,"by":"percent","where":{{"team":{}}}}})", variant);
    default:
      return fmt::format(R"({{"count":10,"where":{{"near":{{"pos":[{},{}],"radius":100}}}}}})",
                         100 + variant % 5 * 200, 100 + variant / 5 * 200);
  }
}

/// Subscribers, each on its own connection, and a thread that reads all that they are sent.
class Audience {
 public:
  Audience(std::uint16_t port, size_t size) {
    for (size_t index = 0; index < size; ++index) {
      const std::string reply =
          connections_.emplace_back(port).ask({request_line("subscribe", query_of(index)), 1});
      require(number_in(reply, "subscription") >= 0, "the subscription was accepted");
    }
    reader_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(8ms)) {
        for (BulkConnection& connection : connections_) windows_ += connection.skim().lines;
      }
    });
  }

  double windows() const { return static_cast<double>(windows_); }

 private:
  std::vector<BulkConnection> connections_;
  std::atomic<std::ptrdiff_t> windows_ = 0;
  std::jthread reader_;
};

/// The time is the p99 of the ticks' lateness, at half of the hit rate that the server reaches
/// without subscribers.
void tick_lateness(benchmark::State& state) {
  constexpr Seconds duration = 5s;
  ConnectedServer host({"--monsters", "0", "--tick-rate", "60"});
  const std::uint16_t port = host.server.address().port;
  Attacker attacker(port, WorldModel(static_cast<size_t>(state.range(0))));
  const double top_rate = attacker.attack(1s, 0s);
  const Audience audience(port, subscribers);

  while (state.KeepRunning()) {
    const std::string before = host.client.ask("info");
    const double rate = attacker.attack(duration, Seconds(hits_a_burst / (top_rate / 2)));
    const std::string after = host.client.ask("info");
    require(rise_of("hits", before, after) >= rate * duration.count(), "every hit was counted");
    require(number_in(after, "last_death") == 0, "nobody died");
    require(audience.windows() > 0, "the subscribers were told");

    state.SetIterationTime(p99_ms(before, after, "tick_lateness") / 1e3);
    state.counters["top_hits_a_second"] = top_rate;
    state.counters["percent_of_hits_unsent"] = std::max(0.0, 100 * (1 - rate / (top_rate / 2)));
    state.counters["ticks"] = rise_of("tick", before, after);
    state.counters["tick_ms"] = mean_tick_ms(before, after);
    state.counters["windows"] = audience.windows();
  }
}

/// The mean time of a tick that poisons 1,000 monsters and tells one subscriber.
double poisoned_tick_ms(ConnectedServer& host) {
  host.client.ask("cast", R"({"count":1000,"reverse":true,)"
                          R"("effect":{"name":"poison","damage":1,"every":1}})");
  const Audience audience(host.server.address().port, 1);
  const std::string before = host.client.ask("info");
  std::this_thread::sleep_for(500ms);
  return mean_tick_ms(before, host.client.ask("info"));
}

/// The median round trip of a query, each time straight after the lowest monster is killed.
double lowest_ms(PipelinedClient& client, const std::string& query) {
  std::vector<double> times(15);
  for (double& time : times) {
    require(number_in(client.ask("cast", R"({"count":1,"damage":1e10})"), "dealt") > 0,
            "the lowest monster was struck");
    time = 1e3 * seconds_of([&] { client.ask("lowest", query); });
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// The time is from the start of the process to its first reply.
void world(benchmark::State& state) {
  const auto monsters = static_cast<double>(state.range(0));
  while (state.KeepRunning()) {
    const auto start = Stopwatch::now();
    ConnectedServer host({"--monsters", std::to_string(state.range(0))});
    require(number_in(host.client.ask("info"), "monsters") == monsters, "all the monsters live");
    state.SetIterationTime(Seconds(Stopwatch::now() - start).count());
    state.counters["resident_MiB"] = resident_bytes_of(host.server.process()) / (1 << 20);
    state.counters["lowest_ms"] = lowest_ms(host.client, "{}");
    state.counters["lowest_by_percent_ms"] = lowest_ms(host.client, R"({"by":"percent"})");
    state.counters["tick_ms"] = poisoned_tick_ms(host);
  }
}

BENCHMARK(tick_lateness)->Arg(10'000)->Arg(1'000'000)->Apply(once);
BENCHMARK(world)->RangeMultiplier(10)->Range(10'000, 10'000'000)->Apply(once);

}  // namespace

std::vector<Goal> declare_suite() {
  std::vector<Goal> goals;
  for (const char* subject : {"tick_lateness/10000", "tick_lateness/1000000"}) {
    goals.push_back({subject, Goal::Kind::Milliseconds, 2});
    goals.push_back({subject, Goal::Kind::Counter, 2, "percent_of_hits_unsent"});
  }
  return goals;
}

}  // namespace lasthit::bench
