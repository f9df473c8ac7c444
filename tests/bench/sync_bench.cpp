// What a journal and safe retries add to a hit, with the files on the disk that TMPDIR names. A
// row's time is the server's CPU time for one burst; only `round_trip` is by the wall clock.
#include "tests/bench/sorted_set.hpp"
#include "tests/bench/usage.hpp"

namespace lasthit::bench {
namespace {

constexpr size_t monsters = 10'000;
constexpr size_t hits_a_request = 100;
constexpr size_t requests_a_burst = 50;
constexpr size_t round_trips = 1'000;

void encode_with_once(Burst& burst, Hits hits) {
  static std::uint64_t number = 0;
  const std::string once = fmt::format(R"({{"once":["game",{}],)", ++number);
  burst.add(request_line("damage", once + hits_params(hits).substr(1)));
}

/// Keeps up to four bursts in flight, as a client that pipelines does.
void time_bursts(benchmark::State& state, const test::Process& server, BulkConnection& connection,
                 WorldModel& model, Encoder encode) {
  const auto count = static_cast<size_t>(state.max_iterations);
  const std::vector<Burst> bursts =
      encode_bursts(model.strike_at_random(count * requests_a_burst * hits_a_request),
                    hits_a_request, requests_a_burst, encode);
  double used = cpu_seconds_of(server);
  for (size_t sent = 0; state.KeepRunning();) {
    const Burst& burst = bursts[sent++];
    connection.send(burst);
    connection.await(sent == count ? 0 : 3 * burst.reply_lines);
    const double before = std::exchange(used, cpu_seconds_of(server));
    state.SetIterationTime(used - before);
  }
  state.SetItemsProcessed(state.iterations() * std::int64_t{requests_a_burst * hits_a_request});
}

void time_round_trips(benchmark::State& state, const test::Process& /*server*/,
                      BulkConnection& connection, WorldModel& model, Encoder encode) {
  const std::vector<Burst> bursts =
      encode_bursts(model.strike_at_random(round_trips), 1, 1, encode);
  for (size_t sent = 0; state.KeepRunning();) connection.ask(bursts[sent++]);
}

using Timing = decltype(&time_bursts);

/// With no `fsync`, in memory.
void own(benchmark::State& state, Timing timing, const char* fsync, Encoder encode) {
  const test::TempFolder folder;
  test::Arguments arguments{"--monsters", "0"};
  if (fsync != nullptr)
    arguments.insert(arguments.end(), {"--data-dir", folder.path(), "--fsync", fsync});
  ConnectedServer host(arguments);
  BulkConnection connection(host.server.address().port);
  WorldModel model(monsters);
  send_all(connection, encode_bursts(model.everyone(), 1'000, 1, encode_spawn));
  timing(state, host.server.process(), connection, model, encode);
  const Hit weakest = model.lowest(1).front();
  require(host.client.ask("lowest", R"({"count":1})")
                  .find(fmt::format(R"("id":{},"hp":{},)", weakest.id, weakest.hp_left)) !=
              std::string::npos,
          "lasthit's weakest monster is the model's");
}

void peer(benchmark::State& state, Timing timing, const char* appends, Encoder encode) {
  const SortedSetServer server(damage_loop, {"--appendonly", appends, "--appendfsync", "always"});
  BulkConnection connection(server.port());
  WorldModel model(monsters);
  send_all(connection, encode_bursts(model.everyone(), 1'000, 1, encode_zadd));
  timing(state, server.process(), connection, model, encode);
  const Hit weakest = model.lowest(1).front();
  require(connection.ask({resp_command({"ZRANGE", "hp", "0", "0", "WITHSCORES"}), 5}) ==
              resp_command({member_of(weakest), std::to_string(weakest.hp_left)}),
          "the peer's weakest monster is the model's");
}

void add_rows(const std::string& name, auto run, const char* storage, Encoder encode, int bursts) {
  benchmark::RegisterBenchmark(("batches/" + name).c_str(), run, time_bursts, storage, encode)
      ->Iterations(bursts)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark(("round_trip/" + name).c_str(), run, time_round_trips, storage,
                               encode)
      ->Iterations(round_trips)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

std::vector<Goal> declare_suite() {
  benchmark::AddCustomContext("peer", peer_version());
  add_rows("memory", own, nullptr, encode_damage, 1'500);
  add_rows("memory_once", own, nullptr, encode_with_once, 1'500);
  add_rows("always", own, "always", encode_damage, 1'500);
  add_rows("always_once", own, "always", encode_with_once, 1'500);
  add_rows("second", own, "second", encode_damage, 1'500);
  add_rows("peer_memory_zadd", peer, "no", encode_zadd, 100);
  add_rows("peer_always_zadd", peer, "yes", encode_zadd, 100);
  add_rows("peer_always_lua", peer, "yes", encode_lua, 100);
  return {{"batches/always", Goal::Kind::TimesFaster, 0.6, "batches/memory"},
          {"batches/memory_once", Goal::Kind::TimesSlower, 1.1, "batches/memory"},
          {"batches/always_once", Goal::Kind::TimesSlower, 1.1, "batches/always"}};
}

}  // namespace lasthit::bench
