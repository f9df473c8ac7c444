// Many worlds in the real server. Each row runs once, and its counters are what it measures.
#include <csignal>
#include <deque>
#include <numeric>

#include "tests/bench/usage.hpp"
#include "tests/bench/world_model.hpp"
#include "tests/support/peer.hpp"

namespace lasthit::bench {
namespace {

using namespace std::chrono_literals;
using test::Json;
using Clock = std::chrono::steady_clock;

constexpr auto watch_time = 5s;
constexpr double watch_seconds = 5;

std::string world_name(int number) { return "w" + std::to_string(number); }

struct Host {
  explicit Host(test::Arguments more) : server(test::empty_world(more)) {}
  ~Host() { server.stop(SIGKILL); }

  /// The default world, which is paused, is the template of the others.
  void fill(int monsters, const Json& monster = {{"max_hp", 1'000'000'000}}) {
    peer.call("spawn", {{"monsters", Json::array_t(static_cast<size_t>(monsters), monster)}});
  }
  void make(int worlds, double tick_rate) {
    for (int number = 0; number < worlds; ++number)
      peer.call("worlds.create",
                {{"name", world_name(number)}, {"from", "default"}, {"tick_rate", tick_rate}});
  }
  std::deque<BulkConnection> watch(int worlds) const {
    std::deque<BulkConnection> viewers;
    for (int number = 0; number < worlds; ++number) {
      viewers.emplace_back(server.address().port)
          .ask({request_line("use", Json{{"world", world_name(number)}}.dump()) +
                    request_line("subscribe", R"({"count":10,"delta":true})"),
                2});
    }
    return viewers;
  }
  Json figures_of(int number) const {
    test::Peer inside(server.address());
    inside.call("use", {{"world", world_name(number)}});
    return inside.call("info")["figures"];
  }
  double sum_of(const char* figure, int worlds) const {
    double sum = 0;
    for (int number = 0; number < worlds; ++number) sum += figures_of(number)[figure].get<double>();
    return sum;
  }
  double all_ticks() {
    double sum = 0;
    const Json list = peer.call("worlds.list", {{"count", 10'000}});
    for (const Json& world : list["worlds"]) sum += world["tick"].get<double>();
    return sum;
  }
  double cpu() { return cpu_seconds_of(server.process()); }

  test::Server server;
  test::Peer peer{server.address()};
};

void small(benchmark::State& state) {
  constexpr int worlds = 900;
  Host host({});
  host.fill(100);
  const double resident = resident_bytes_of(host.server.process());
  double before = host.cpu();
  host.make(worlds, 20);
  state.counters["make_ms"] = (host.cpu() - before) / worlds * 1e3;
  const std::deque<BulkConnection> viewers = host.watch(worlds);
  while (state.KeepRunning()) std::this_thread::sleep_for(1s);
  state.counters["KiB"] = (resident_bytes_of(host.server.process()) - resident) / worlds / 1'024;
  before = host.cpu();
  for (int number = 0; number < worlds; ++number)
    host.peer.call("worlds.drop", {{"name", world_name(number)}});
  state.counters["drop_ms"] = (host.cpu() - before) / worlds * 1e3;
}

void idle(benchmark::State& state) {
  Host host({"--max-worlds", "10001"});
  host.fill(100);
  host.make(10'000, 20);
  const double ticks = host.all_ticks();
  const double before = host.cpu();
  while (state.KeepRunning()) std::this_thread::sleep_for(watch_time);
  state.counters["cores"] = (host.cpu() - before) / watch_seconds;
  state.counters["ticks_a_second"] = (host.all_ticks() - ticks) / watch_seconds;
}

double metric_of(Host& host, const std::string& name) {
  const std::string log = host.server.process().err();
  const std::string lead = "HTTP is at http://127.0.0.1:";
  BulkConnection http(
      static_cast<std::uint16_t>(std::stoi(log.substr(log.find(lead) + lead.size()))));
  const std::string text =
      http.ask_until("GET /metrics HTTP/1.0\r\n\r\n", "lasthit_snapshot_pause_seconds");
  return std::stod(text.substr(text.find("\nlasthit_" + name + " ") + name.size() + 10));
}

/// Each world gets a hit on its weakest monster every 50 ms, which changes its view.
void stored(benchmark::State& state) {
  const auto worlds = static_cast<int>(state.range(0));
  const test::TempFolder folder;
  Host host({"--data-dir", folder.path(), "--http-port", "0"});
  host.fill(100);
  host.make(worlds, 20);
  std::deque<BulkConnection> players = host.watch(worlds);
  const Burst hit{request_line("damage", R"({"id":1,"amount":1})")};
  const double syncs = metric_of(host, "journal_syncs_total");
  const double before = host.cpu();
  double lines = 0;
  for (const auto start = Clock::now(); state.KeepRunning();) {
    for (int turn = 0; turn < worlds * watch_seconds * 20; ++turn) {
      if (turn % (worlds / 50) == 0)
        std::this_thread::sleep_until(start + (Clock::duration(50ms) * turn / worlds));
      BulkConnection& player = players[static_cast<size_t>(turn % worlds)];
      lines += static_cast<double>(player.skim().lines);
      player.send(hit);
    }
  }
  state.counters["cores"] = (host.cpu() - before) / watch_seconds;
  state.counters["syncs_a_second"] =
      (metric_of(host, "journal_syncs_total") - syncs) / watch_seconds;
  state.counters["lines_a_tick"] = lines / (worlds * watch_seconds * 20);
  state.counters["dropped"] = host.sum_of("dropped_ticks", worlds);
}

/// The worlds ask for more ticks than the threads can give. A row's time is that of a thousand
/// ticks.
void scripted(benchmark::State& state) {
  Host host({"--threads", std::to_string(state.range(0))});
  host.fill(200);
  host.peer.call("script.set", {{"source", R"(return {on_tick = function()
    for _ = 1, 50 do world.cast{count = 3, damage = math.random(9)} end end})"}});
  host.make(40, 1'000);
  while (state.KeepRunning()) {
    const double before = host.all_ticks();
    std::this_thread::sleep_for(watch_time);
    state.SetIterationTime(watch_seconds * 1'000 / (host.all_ticks() - before));
  }
}

void restart(benchmark::State& state) {
  const test::TempFolder folder;
  {
    Host host({"--data-dir", folder.path()});
    host.fill(2'000);
    host.make(1'000, 20);
  }
  while (state.KeepRunning()) {
    const auto start = Clock::now();
    Host host({"--data-dir", folder.path()});
    for (const int number : {998, 999}) host.figures_of(number);
    state.SetIterationTime(std::chrono::duration<double>(Clock::now() - start).count());
    require(host.peer.call("worlds.list")["all_monsters"] == 2'002'000, "every monster is back");
  }
}

/// Four connections keep the other world as busy as they can.
void flooded(benchmark::State& state) {
  Host host({"--threads", "1"});
  host.fill(10'000);
  host.make(2, 60);
  Burst flood;
  for (int count = 0; count < 100; ++count)
    flood.add(request_line("cast", R"({"count":20,"by":"percent","damage":1})"));
  std::array<std::unique_ptr<BulkConnection>, 4> connections;
  for (auto& connection : connections) {
    connection = std::make_unique<BulkConnection>(host.server.address().port);
    connection->ask({request_line("use", R"({"world":"w0"})"), 1});
  }
  const double before = host.cpu();
  for (const auto end = Clock::now() + watch_time; state.KeepRunning();) {
    while (Clock::now() < end) {
      for (const auto& connection : connections) {
        connection->send(flood);
        connection->await(2 * flood.reply_lines);
      }
    }
  }
  state.counters["cores"] = (host.cpu() - before) / watch_seconds;
  const Json lateness = host.figures_of(1)["tick_lateness"];
  const std::vector<double> counts = lateness["counts"];
  const double wanted = 0.99 * std::reduce(counts.begin(), counts.end());
  size_t bucket = 0;
  for (double seen = counts[0]; seen < wanted;) seen += counts[++bucket];
  state.counters["p99_ms_at_most"] = lateness["bounds_ms"].at(bucket).get<double>();
}

void once(benchmark::internal::Benchmark* run) {
  run->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(small)->Apply(once);
BENCHMARK(idle)->Apply(once);
BENCHMARK(stored)->Arg(100)->Arg(1'000)->Apply(once);
BENCHMARK(scripted)->Arg(1)->Arg(2)->Apply(once)->UseManualTime();
BENCHMARK(restart)->Apply(once)->UseManualTime();
BENCHMARK(flooded)->Apply(once);

}  // namespace

std::vector<Goal> declare_suite() {
  allow_many_files();
  using enum Goal::Kind;
  return {{"small", Counter, 64, "KiB"},          {"small", Counter, 1, "make_ms"},
          {"small", Counter, 1, "drop_ms"},       {"idle", Counter, 0.2, "cores"},
          {"stored/1000", Counter, 0, "dropped"}, {"scripted/2", TimesFaster, 1.7, "scripted/1"},
          {"restart", Milliseconds, 3'000, ""},   {"flooded", Counter, 5, "p99_ms_at_most"}};
}

}  // namespace lasthit::bench
