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

/// As Python's json module would: with spaces, sorted keys and a string id, and with a source and
/// `once`.
void encode_as_a_library(Burst& burst, Hits hits) {
  static std::uint64_t number = 0;
  std::string list;
  for (const Hit& hit : hits) list += fmt::format(", [{}, {}]", hit.id, hit.amount);
  burst.add(fmt::format(
      R"({{"id": "r{0}", "jsonrpc": "2.0", "method": "damage", "params": {{"hits": [{1}], "once": ["zone-1", {0}], "source": 7}}}})"
      "\n",
      ++number, list.substr(2)));
}

struct Way {
  const char* name;
  Side Duel::* side;
  Encoder encode;
};

constexpr Way by_lasthit{"lasthit", &Duel::own, encode_damage};
constexpr Way by_library{"lasthit_spaced", &Duel::own, encode_as_a_library};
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

/// Every monster of 10,000 moves, in requests of 2,000. A `near` query has built lasthit's grid.
void moves(benchmark::State& state, Side Duel::* which) {
  Duel& duel = duel_of(10'000);
  Side& side = duel.*which;
  duel.own.connection.ask(
      {request_line("lowest", R"({"where":{"near":{"pos":[0,0],"radius":9}}})"), 1});
  for (int step = 0; state.KeepRunning(); ++step) {
    const auto encode = [&](Burst& burst, Hits group) {
      std::string list;
      Words words{"GEOADD", "pos"};
      for (const Hit& monster : group) {
        const double x = static_cast<double>(monster.hp_left % 1'000) + (step * 0.08);
        const double y = static_cast<double>(monster.hp_left / 1'000 % 1'000) + 0.25;
        list += fmt::format(",[{},{:.2f},{:.2f}]", monster.id, x, y);
        // A degree is about 111 km, and GEOADD resolves 0.6 m, so a unit here is 10 m.
        words.insert(words.end(), {fmt::format("{:.6f}", x / 11'100),
                                   fmt::format("{:.6f}", y / 11'100), member_of(monster)});
      }
      burst.add(&side == &duel.own ? request_line("move", R"({"moves":[)" + list.substr(1) + "]}")
                                   : resp_command(words));
    };
    const Burst burst = encode_bursts(duel.model.everyone(), 2'000, 5, encode).at(0);
    const double before = cpu_seconds_of(*side.process);
    const std::string reply = side.connection.ask(burst);
    state.SetIterationTime(cpu_seconds_of(*side.process) - before);
    require(reply.starts_with(':') || reply.find(R"("moved":2000)") != std::string::npos,
            "all have moved");
  }
  state.SetItemsProcessed(state.iterations() * 10'000);
}

/// The hits of hits_by_100 on ids that lie 2^20 apart, which no array can hold.
void sparse_ids(benchmark::State& state, size_t monsters) {
  ConnectedServer host({"--monsters", "0"});
  BulkConnection connection(host.server.address().port);
  WorldModel model(monsters);
  const auto spread = [](std::vector<Hit> hits) {
    for (Hit& hit : hits) hit.id <<= 20;
    return hits;
  };
  send_all(connection, encode_bursts(spread(model.everyone()), 1'000, 1, encode_spawn));
  state.counters["bytes_a_monster"] =
      resident_bytes_of(host.server.process()) / static_cast<double>(monsters);
  const std::vector<Burst> bursts =
      encode_bursts(spread(model.strike_at_random(250'000)), 100, 50, encode_damage);
  for (auto burst = bursts.begin(); state.KeepRunning(); ++burst) {
    const double before = cpu_seconds_of(host.server.process());
    const std::string replies = connection.ask(*burst);
    state.SetIterationTime(cpu_seconds_of(host.server.process()) - before);
    require(replies.find(R"("missing":[])") != std::string::npos, "the hits find their monsters");
  }
  state.SetItemsProcessed(250'000);
}

/// What the kernel alone takes to deliver a burst of hits_by_100 and to send replies of its size.
void loopback(benchmark::State& state) {
  const Burst burst =
      encode_bursts(WorldModel(10'000).strike_at_random(5'000), 100, 50, encode_damage).at(0);
  const std::string replies(5'000, 'x');
  test::Listener listener;
  listener.listen();
  BulkConnection client(listener.address().port);
  test::Socket server = listener.accept();
  while (state.KeepRunning()) {
    client.send({burst.bytes});
    const auto start = std::chrono::steady_clock::now();
    for (int lines = 0; lines < 50; ++lines) server.read_line();
    server.send(replies);
    state.SetIterationTime(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    client.skim();
  }
  state.SetItemsProcessed(state.iterations() * 5'000);
}
BENCHMARK(loopback)
    ->Name("loopback/10000/bare")
    ->Iterations(200)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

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
  benchmark::RegisterBenchmark(name_of("hits_by_100", monsters, "lasthit_sparse").c_str(),
                               sparse_ids, monsters)
      ->Iterations(50)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
  const std::vector<Workload> workloads{
      {"hits_by_100",
       Step::Hit,
       100,
       50,
       50,
       {by_lasthit, by_library, by_zincrby, by_lua, by_zadd}},
      {"hits_by_1", Step::Hit, 1, 1'000, 200, {by_lasthit, by_library, by_zincrby, by_zadd}},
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
  for (const auto& [name, side] :
       {std::pair("lasthit", &Duel::own), {"peer_geoadd", &Duel::peer}}) {
    benchmark::RegisterBenchmark(name_of("moves", small, name).c_str(), moves, side)
        ->Iterations(30)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  register_size(large);
  return {beat_peer("hits_by_100", small, 22),
          beat_peer("hits_by_100", large, 120),
          beat_peer("hits_by_1", small, 6),
          beat_peer("hits_by_1", large, 10),
          beat_peer("hit_then_lowest", small, 5),
          beat_peer("hit_then_lowest", large, 5),
          beat_peer("lowest", small, 6),
          beat_peer("lowest", large, 6),
          {name_of("fill", large, "lasthit"), Goal::Kind::Counter, 74, "bytes_a_monster"}};
}

}  // namespace lasthit::bench
