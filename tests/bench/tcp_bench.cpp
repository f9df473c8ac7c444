// The same hits through lasthit and through a sorted set, both in memory on loopback. A row's time
// is the server's CPU time for one burst of requests; only `round_trip` is by the wall clock.
#include <optional>

#include "tests/bench/sorted_set.hpp"
#include "tests/bench/usage.hpp"

namespace lasthit::bench {
namespace {

constexpr size_t window = 100;

/// One of the two servers.
struct Side {
  const test::Process* process;
  BulkConnection connection;
  Encoder encode_batch;
  Burst lowest;
  double fill_seconds = 0;
  double filled_bytes = 0;

  void fill(const WorldModel& model, Encoder encode) {
    const double before = cpu_seconds_of(*process);
    send_all(connection, encode_bursts(model.everyone(), 1'000, 1, encode));
    fill_seconds = cpu_seconds_of(*process) - before;
    filled_bytes = resident_bytes_of(*process);
  }
};

/// Both servers and the model, which hold the same world between benchmarks.
struct Duel {
  explicit Duel(size_t monsters) : model(monsters) {
    own.fill(model, encode_spawn);
    peer.fill(model, encode_zadd);
  }

  void check_lowest() {
    const std::string own_reply = own.connection.ask(own.lowest);
    std::string peer_reply = fmt::format("*{}\r\n", 2 * window);
    size_t place = 0;
    for (const Hit& row : model.lowest(window)) {
      place = own_reply.find(fmt::format(R"({{"id":{},"hp":{},)", row.id, row.hp_left), place);
      const std::string pair = resp_command({member_of(row), std::to_string(row.hp_left)});
      peer_reply += pair.substr(pair.find('$'));
    }
    require(place != std::string::npos, "lasthit's lowest 100 are the model's");
    require(peer.connection.ask(peer.lowest) == peer_reply,
            "the peer's lowest 100 are the model's");
  }

  WorldModel model;
  ConnectedServer host{{"--monsters", "0"}};
  SortedSetServer sorted_set;
  Side own{&host.server.process(),
           BulkConnection(host.server.address().port),
           encode_damage,
           {request_line("lowest"), 1}};
  Side peer{&sorted_set.process(),
            BulkConnection(sorted_set.port()),
            encode_zadd,
            {resp_command({"ZRANGE", "hp", "0", std::to_string(window - 1), "WITHSCORES"}),
             1 + 4 * window}};
};

/// Filling a sorted set takes seconds, so the benchmarks of one size share their servers.
Duel& duel_of(size_t monsters) {
  static std::optional<Duel> duel;
  if (!duel || duel->model.size() != monsters) duel.emplace(monsters);
  return *duel;
}

struct Way {
  const char* name;
  Side Duel::* side;
  Encoder encode;
};

constexpr Way by_lasthit{"lasthit", &Duel::own, encode_damage};
constexpr Way by_zincrby{"peer_zincrby", &Duel::peer, encode_zincrby};
constexpr Way by_lua{"peer_lua", &Duel::peer, encode_lua};
constexpr Way by_zadd{"peer_zadd", &Duel::peer, encode_zadd};
constexpr Way by_zrange{"peer_zrange", &Duel::peer, nullptr};

enum class Step { Hit, Read, HitLowestAndRead };

struct Workload {
  const char* name;
  Step step;
  size_t items_a_step;  ///< Hits, or else one read.
  size_t steps_a_burst;
  size_t bursts;
  std::vector<Way> ways;

  size_t items() const { return items_a_step * steps_a_burst * bursts; }
  bool pipelined() const { return steps_a_burst > 1; }
};

/// A read of the unchanged world stands as a hit of 0, which is never sent.
std::vector<Hit> plan_hits(WorldModel& model, const Workload& work) {
  if (work.step == Step::Hit) return model.strike_at_random(work.items());
  const size_t weakest = model.lowest(1).front().id;
  std::vector<Hit> hits(work.items());
  for (Hit& hit : hits) hit = model.strike(weakest, work.step == Step::Read ? 0 : 1);
  return hits;
}

void measure(benchmark::State& state, size_t monsters, const Workload& work, const Way& way) {
  Duel& duel = duel_of(monsters);
  Side& side = duel.*way.side;
  const std::vector<Hit> hits = plan_hits(duel.model, work);
  const std::vector<Burst> bursts =
      encode_bursts(hits, work.items_a_step, work.steps_a_burst, [&](Burst& burst, Hits group) {
        if (work.step != Step::Read) way.encode(burst, group);
        if (work.step != Step::Hit) burst.add(side.lowest.bytes, side.lowest.reply_lines);
      });

  double used = cpu_seconds_of(*side.process);
  for (auto burst = bursts.begin(); state.KeepRunning(); ++burst) {
    side.connection.send(*burst);
    side.connection.await();
    if (!work.pipelined()) continue;
    const double before = std::exchange(used, cpu_seconds_of(*side.process));
    state.SetIterationTime(used - before);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(work.items()));

  Side& other = &side == &duel.own ? duel.peer : duel.own;
  if (work.step != Step::Read) {
    send_all(other.connection, encode_bursts(hits, 100, 10, other.encode_batch));
  }
  duel.check_lowest();
}

/// The cost of making the world, and the whole resident size of the process straight afterwards.
void report_fill(benchmark::State& state, size_t monsters, const Way& way) {
  const Side& side = duel_of(monsters).*way.side;
  while (state.KeepRunning()) state.SetIterationTime(side.fill_seconds);
  state.counters["bytes_a_monster"] = side.filled_bytes / static_cast<double>(monsters);
}

std::string name_of(const char* work, size_t monsters, const char* way) {
  return fmt::format("{}/{}/{}", work, monsters, way);
}

void register_size(size_t monsters) {
  for (const Way& way : {by_lasthit, by_zadd}) {
    benchmark::RegisterBenchmark(name_of("fill", monsters, way.name).c_str(), report_fill, monsters,
                                 way)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  const std::vector<Workload> workloads{
      {"hits_by_100", Step::Hit, 100, 50, 50, {by_lasthit, by_zincrby, by_lua, by_zadd}},
      {"hits_by_1", Step::Hit, 1, 1'000, 200, {by_lasthit, by_zincrby, by_zadd}},
      {"lowest", Step::Read, 1, 50, 400, {by_lasthit, by_zrange}},
      {"hit_then_lowest", Step::HitLowestAndRead, 1, 50, 200, {by_lasthit, by_zincrby}},
      {"round_trip", Step::Hit, 1, 1, 5'000, {by_lasthit, by_zincrby}}};
  for (const Workload& work : workloads) {
    for (const Way& way : work.ways) {
      auto* run = benchmark::RegisterBenchmark(name_of(work.name, monsters, way.name).c_str(),
                                               measure, monsters, work, way);
      run->Iterations(static_cast<std::int64_t>(work.bursts))->Unit(benchmark::kMicrosecond);
      work.pipelined() ? run->UseManualTime() : run->UseRealTime();
    }
  }
}

Goal beat_peer(const char* work, size_t monsters, double times) {
  return {name_of(work, monsters, "lasthit"), Goal::Kind::TimesFaster, times,
          name_of(work, monsters, "peer_*")};
}

}  // namespace

std::vector<Goal> declare_suite() {
  constexpr size_t small = 10'000;
  constexpr size_t large = 1'000'000;
  fmt::print("Peer: {}\n", peer_version());
  register_size(small);
  register_size(large);
  return {beat_peer("hits_by_100", small, 10),
          beat_peer("hits_by_100", large, 15),
          beat_peer("hits_by_1", small, 4),
          beat_peer("hits_by_1", large, 5),
          beat_peer("lowest", small, 5),
          beat_peer("lowest", large, 5),
          {name_of("fill", large, "lasthit"), Goal::Kind::Counter, 110, "bytes_a_monster"}};
}

}  // namespace lasthit::bench
