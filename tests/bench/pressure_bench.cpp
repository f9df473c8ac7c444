// What a client that misbehaves costs the tick, and a quiet client.
#include "tests/bench/bulk_connection.hpp"
#include "tests/bench/tick_times.hpp"

namespace lasthit::bench {
namespace {

using namespace std::chrono_literals;

using Nuisance = void (*)(const test::Endpoint&, const std::stop_token&);

void wait_for(const std::stop_token& stop) {
  while (!stop.stop_requested()) std::this_thread::sleep_for(10ms);
}

void flood_with(const std::string& line, const test::Endpoint& server,
                const std::stop_token& stop) {
  Burst burst;
  while (burst.reply_lines < 1'000) burst.add(line);
  for (BulkConnection connection(server.port); !stop.stop_requested();
       connection.await(burst.reply_lines)) {
    connection.send(burst);
  }
}

void nobody(const test::Endpoint& /*server*/, const std::stop_token& stop) { wait_for(stop); }

void query_flood(const test::Endpoint& server, const std::stop_token& stop) {
  flood_with(request_line("lowest", R"({"by":"percent","full":true})"), server, stop);
}

void error_flood(const test::Endpoint& server, const std::stop_token& stop) {
  flood_with("{\n", server, stop);
}

void stalled_reader(const test::Endpoint& server, const std::stop_token& stop) {
  test::Socket socket(server);
  socket.send(request_line("subscribe", R"({"count":10000})"));
  for (int i = 0; i < 100; ++i) socket.send(request_line("list", R"({"count":10000})"));
  wait_for(stop);
}

void trickle(const test::Endpoint& server, const std::stop_token& stop) {
  for (test::Socket socket(server); !stop.stop_requested(); std::this_thread::sleep_for(10us)) {
    socket.send(" ");
  }
}

void idle_5000(const test::Endpoint& server, const std::stop_token& stop) {
  std::vector<test::Socket> crowd;
  while (crowd.size() < 5'000) crowd.emplace_back(server);
  wait_for(stop);
}

/// The time is the p99 of the ticks' lateness.
void beside(benchmark::State& state, Nuisance nuisance) {
  ConnectedServer host({});
  while (state.KeepRunning()) {
    const std::string before = host.client.ask("info");
    const std::jthread other(
        [&](const std::stop_token& stop) { nuisance(host.server.address(), stop); });
    std::vector<double> waits;
    for (const auto end = Stopwatch::now() + 4s; Stopwatch::now() < end;
         std::this_thread::sleep_for(2ms)) {
      waits.push_back(seconds_of([&] { host.client.ask("lowest"); }));
    }
    const std::string after = host.client.ask("info");
    std::ranges::sort(waits);
    state.SetIterationTime(p99_ms(before, after, "tick_lateness") / 1e3);
    state.counters["quiet_client_p99_ms"] = 1e3 * waits[waits.size() * 99 / 100];
    state.counters["dropped_ticks"] = rise_of("dropped_ticks", before, after);
  }
}

}  // namespace

std::vector<Goal> declare_suite() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = 5'100;
  require(::setrlimit(RLIMIT_NOFILE, &limit) == 0, "this process may open 5,100 descriptors");

  const std::vector<std::pair<const char*, Nuisance>> nuisances{
      {"nobody", nobody},           {"query_flood", query_flood},
      {"error_flood", error_flood}, {"stalled_reader", stalled_reader},
      {"trickle", trickle},         {"idle_5000", idle_5000}};
  std::vector<Goal> goals;
  for (const auto& [name, nuisance] : nuisances) {
    benchmark::RegisterBenchmark(name, beside, nuisance)->Apply(once);
    goals.push_back({name, Goal::Kind::Milliseconds, 2});
  }
  return goals;
}

}  // namespace lasthit::bench
