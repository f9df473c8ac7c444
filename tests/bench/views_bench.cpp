// What live views cost the real server, where the game moves its monsters itself.
#include <numbers>

#include "tests/bench/stage.hpp"

namespace lasthit::bench {
namespace {

/// 10,000 monsters and 1,000 players on a square kilometre, who all walk at 5 m/s.
class Walkers {
 public:
  static constexpr size_t monsters = 10'000;
  static constexpr size_t all = 11'000;

  Walkers() {
    std::mt19937_64 random(3);
    std::uniform_real_distribution<double> along(0, 1'000);
    for (Walker& walker : walkers_) {
      const double heading = along(random) * std::numbers::pi / 500;
      walker = {along(random), along(random), std::cos(heading) / 12, std::sin(heading) / 12};
    }
  }

  void walk(Burst& burst) {
    std::string moves;
    for (size_t id = 0; id < all; ++id) {
      Walker& walker = walkers_[id];
      moves += fmt::format(",[{},{:.2f},{:.2f}]", id, walker.x += walker.dx, walker.y += walker.dy);
      if (id % 2'000 != 1'999 && id + 1 != all) continue;
      burst.add(request_line("move", R"({"moves":[)" + std::exchange(moves, "").substr(1) + "]}"));
    }
  }

 private:
  struct Walker {
    double x, y, dx, dy;
  };
  std::vector<Walker> walkers_ = std::vector<Walker>(all);
};

/// Each player sees the HP of all within 40 m, through a view or by asking on every tick.
void zone(benchmark::State& state, bool polls) {
  Stage stage;
  const WorldModel model(Walkers::all);
  send_all(stage.game(), encode_bursts(model.everyone(), 1'000, 1, encode_spawn));
  Burst questions;
  for (size_t player = Walkers::monsters; player < Walkers::all; ++player) {
    const std::string query =
        fmt::format(R"({{"count":500,"where":{{"near":{{"id":{},"radius":40}}}})", player);
    polls ? questions.add(request_line("lowest", query + "}"))
          : stage.subscribe(query + R"(,"delta":true})");
  }
  Walkers walkers;
  std::mt19937_64 random(4);
  stage.measure(state, [&] {
    Burst burst;
    walkers.walk(burst);
    std::vector<Hit> hits(250);
    for (Hit& hit : hits) hit = {random() % Walkers::monsters, 1, 0};
    encode_damage(burst, hits);
    burst.add(questions.bytes, questions.reply_lines);
    return burst;
  });
}

/// The arguments are the monsters, the windows, and the hits a tick. The windows differ in their
/// order, their team and their count, which is 100 on average.
void ranked(benchmark::State& state) {
  const auto monsters = static_cast<size_t>(state.range(0));
  Stage stage;
  const WorldModel model(monsters);
  send_all(stage.game(), encode_bursts(model.everyone(), 1'000, 1, encode_spawn));
  std::mt19937_64 random(5);
  const auto hits_on = [&](std::vector<Hit> hits) {
    for (Hit& hit : hits) hit.amount = 1 + static_cast<std::int64_t>(random() % 100'000);
    return hits;
  };
  send_all(stage.game(), encode_bursts(hits_on(model.everyone()), 1'000, 1, encode_damage));
  const std::int64_t counts = state.range(1) / 50;
  for (std::int64_t window = 0; window < state.range(1); ++window) {
    stage.subscribe(fmt::format(R"({{"count":{},"by":"{}","where":{{"team":{}}}}})",
                                100 - (counts / 2) + (window / 50),
                                window % 2 == 0 ? "percent" : "deficit", window / 2 % 25));
  }
  stage.measure(state, [&] {
    std::vector<Hit> hits(static_cast<size_t>(state.range(2)));
    for (Hit& hit : hits) hit.id = random() % monsters;
    return encode_bursts(hits_on(hits), 100, hits.size() / 100, encode_damage).at(0);
  });
}

/// 10,000 hits a tick, with or without a reader of every event.
void events(benchmark::State& state, bool has_reader) {
  Stage stage;
  WorldModel model(10'000);
  send_all(stage.game(), encode_bursts(model.everyone(), 1'000, 1, encode_spawn));
  if (has_reader) stage.subscribe(R"({"events":true})");
  const Burst hits = encode_bursts(model.strike_at_random(10'000), 100, 100, encode_damage).at(0);
  stage.measure(state, [&]() -> const Burst& { return hits; });
  state.SetItemsProcessed(std::int64_t{ticks} * 10'000);
}

BENCHMARK_CAPTURE(zone, views, false)->Apply(by_tick);
BENCHMARK_CAPTURE(zone, polling, true)->Apply(by_tick);
BENCHMARK(ranked)
    ->Args({10'000, 200, 1'000})
    ->Args({1'000'000, 200, 1'000})
    ->Args({1'000'000, 1'000, 10'000})
    ->Args({1'000'000, 0, 10'000})
    ->Apply(by_tick);
BENCHMARK_CAPTURE(events, no_reader, false)->Apply(by_tick);
BENCHMARK_CAPTURE(events, one_reader, true)->Apply(by_tick);

}  // namespace

std::vector<Goal> declare_suite() {
  using enum Goal::Kind;
  return {{"zone/views", TimesFaster, 3, "zone/polling"},
          {"zone/views", Counter, 208, "KB"},
          {"ranked/1000000/200/1000", Milliseconds, 2.71, ""},
          {"ranked/1000000/200/1000", TimesSlower, 3, "ranked/10000/200/1000"},
          {"ranked/1000000/1000/10000", Counter, 1'000.0 / 60 / 4, "step_ms"}};
}

}  // namespace lasthit::bench
