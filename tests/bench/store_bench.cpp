// What restarts and snapshots cost the real server, with its data folder on the disk that TMPDIR
// names.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <future>
#include <random>

#include "tests/bench/pipelined_client.hpp"

namespace lasthit::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr int hits_a_request = 100;
constexpr int requests_a_volley = 50;
constexpr int million = 1'000'000;

double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

/// Hits of 1 HP on random monsters. Each `damage` is undone by the `heal` after it, so none dies.
std::vector<Volley> encode_hits(int monsters, size_t count) {
  std::mt19937 random(5);
  std::uniform_int_distribution any_id(1, monsters);
  std::vector<Volley> volleys(count);
  for (Volley& volley : volleys) {
    while (volley.requests < requests_a_volley) {
      std::vector<int> ids(hits_a_request);
      for (int& id : ids) id = any_id(random);
      const std::string params = fmt::format(R"({{"hits":[[{},1]]}})", fmt::join(ids, ",1],["));
      volley.add(request_line("damage", params));
      volley.add(request_line("heal", params));
    }
  }
  return volleys;
}

test::Arguments durable(const test::TempFolder& folder, int monsters) {
  return {"--monsters", std::to_string(monsters), "--data-dir", folder.path()};
}

/// From the start of the process to its first reply, with the files in the page cache.
void restart(benchmark::State& state) {
  const test::TempFolder folder;
  test::Arguments arguments = durable(folder, million);
  arguments.insert(arguments.end(), {"--tick-rate", "0"});
  std::string digest;
  {
    ConnectedServer first(arguments);
    for (const Volley& volley : encode_hits(million, 20)) first.client.send(volley);
    first.client.ask("damage", R"({"id":1,"amount":1})");
    digest = first.client.ask("digest");
  }
  while (state.KeepRunning()) {
    const auto start = Stopwatch::now();
    ConnectedServer again(arguments);
    again.client.ask("ping");
    state.SetIterationTime(seconds_since(start));
    require(again.client.ask("digest") == digest, "the world is the same after a restart");
  }
}

/// Of a process and its children, counting a shared page once.
double megabytes_of(pid_t process) {
  double megabytes = 0;
  std::ifstream memory(fmt::format("/proc/{}/smaps_rollup", process));
  for (std::string word; memory >> word;) {
    if (double kilobytes = 0; word == "Pss:" && memory >> kilobytes) megabytes = kilobytes / 1'024;
  }
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process));
  for (pid_t child = 0; children >> child;) megabytes += megabytes_of(child);
  return megabytes;
}

/// Asks for a snapshot on a connection of its own, and repeats `step` until it is on disk.
void during_save(const test::Server& server, const auto& step) {
  auto saved =
      std::async(std::launch::async, [&] { PipelinedClient(server.address()).ask("save"); });
  do {
    step();
  } while (saved.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  saved.get();
}

/// The longest that a client waits for one hit's reply while a snapshot is taken.
void snapshot_pause(benchmark::State& state) {
  const test::TempFolder folder;
  ConnectedServer host(durable(folder, million));
  const auto begun = Stopwatch::now();
  while (state.KeepRunning()) {
    double longest = 0;
    during_save(host.server, [&] {
      const auto start = Stopwatch::now();
      host.client.ask("heal", R"({"id":1,"amount":1})");
      longest = std::max(longest, seconds_since(start));
    });
    state.SetIterationTime(longest);
  }
  state.counters["save_ms"] = {seconds_since(begun) * 1e3, benchmark::Counter::kAvgIterations};
}

/// The peak while hits all over the world make the server copy the pages that its child shares.
void snapshot_memory(benchmark::State& state) {
  const test::TempFolder folder;
  ConnectedServer host(durable(folder, million));
  const std::vector<Volley> volleys = encode_hits(million, 40);
  for (const Volley& volley : volleys) host.client.send(volley);
  const pid_t process = host.server.process().id();
  const double before = megabytes_of(process);
  require(before > 0, "/proc tells the server's memory");

  double peak = before;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        // A fork or an exit in the middle of a reading counts pages twice, but not in two running.
        peak = std::max(peak, std::min(megabytes_of(process), megabytes_of(process)));
      }
    });
    size_t sent = 0;
    while (state.KeepRunning()) {
      during_save(host.server, [&] { host.client.send(volleys[sent++ % volleys.size()]); });
    }
  }
  state.counters["before_MiB"] = before;
  state.counters["extra_MiB"] = peak - before;
}

BENCHMARK(restart)->Iterations(2)->Unit(benchmark::kMillisecond)->UseManualTime();
BENCHMARK(snapshot_pause)->Iterations(1)->Unit(benchmark::kMillisecond)->UseManualTime();
BENCHMARK(snapshot_memory)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace

std::vector<Goal> declare_suite() {
  return {{"restart", Goal::Kind::Milliseconds, 2'000},
          {"snapshot_pause", Goal::Kind::Milliseconds, 2 * 1'000.0 / 60}};
}

}  // namespace lasthit::bench
