// What walking costs the real server, alone and with views that follow walkers.
#include "tests/bench/stage.hpp"

namespace lasthit::bench {
namespace {

/// Monsters on a square, with ids from 1.
class Field : public Stage {
 public:
  explicit Field(double side = 1'000) : side_(side) {}

  size_t below(size_t end) { return random_() % end; }
  double fraction() { return static_cast<double>(below(1'000'000)) / 1'000'000; }
  std::string place() {
    return fmt::format("[{:.2f},{:.2f}]", side_ * fraction(), side_ * fraction());
  }

  /// members() gives each one's own.
  void spawn(size_t count, auto members) {
    std::string list;
    for (size_t made = 1; made <= count; ++made) {
      list += fmt::format(R"(,{{"max_hp":1000000,{}}})", members());
      if (made % 10'000 == 0 || made == count)
        call("spawn", R"({"monsters":[)" + std::exchange(list, "").substr(1) + "]}");
    }
  }
  /// They walk at 5 m/s, through two random places.
  void spawn_wanderers(size_t count, int team) {
    spawn(count, [&] {
      return fmt::format(R"("team":{},"pos":{},"speed":0.0833,"go":{{"to":[{},{}]}})", team,
                         place(), place(), place());
    });
  }

 private:
  double side_;
  std::mt19937_64 random_{3};
};

/// They loop round a tower defence's lane of nine corners, at 0.4 to 0.8 a tick. With `asks`, each
/// tick has a `near` query, for which every position must be worked out.
void paths(benchmark::State& state, bool asks) {
  Field field;
  field.call("path.set",
             R"({"name":"lane","points":[[0,10],[190,10],[190,55],[10,55],[10,100],[190,100],)"
             R"([190,145],[10,145],[10,190],[200,190]]})");
  field.spawn(1'000'000, [&] {
    return fmt::format(R"("speed":{:.2f},"go":{{"path":"lane","loop":true,"at":{:.3f}}})",
                       0.4 + (0.4 * field.fraction()), 1'369 * field.fraction());
  });
  Burst burst;
  if (asks)
    burst.add(
        request_line("lowest", R"({"count":1,"where":{"near":{"pos":[100,14],"radius":5}}})"));
  field.measure(state, [&]() -> const Burst& { return burst; });
}

/// The argument is the players, each with ten monsters, 1,000 m², and a quarter of a hit a tick.
void zone(benchmark::State& state, const char* fields) {
  const auto players = static_cast<size_t>(state.range(0));
  Field field(std::sqrt(1'000.0 * static_cast<double>(players)));
  field.spawn_wanderers(10 * players, 0);
  field.spawn_wanderers(players, 1);
  for (size_t id = (10 * players) + 1; id <= 11 * players; ++id) {
    field.subscribe(
        fmt::format(R"({{"delta":true,"fields":[{}],"where":{{"near":{{"id":{},"radius":40}}}}}})",
                    fields, id));
  }
  field.measure(state, [&] {
    std::vector<Hit> hits(players / 4);
    for (Hit& hit : hits) hit = {1 + field.below(10 * players), 1, 0};
    Burst burst;
    encode_damage(burst, hits);
    return burst;
  });
}

void chasers(benchmark::State& state) {
  Field field;
  field.spawn_wanderers(100, 1);
  field.spawn(10'000, [&] {
    return fmt::format(R"("pos":{},"speed":0.07,"go":{{"chase":{{"team":1}},"stop_distance":2}})",
                       field.place());
  });
  field.measure(state, [] { return Burst(); });
}

BENCHMARK_CAPTURE(paths, unseen, false)->Apply(by_tick);
BENCHMARK_CAPTURE(paths, asked, true)->Apply(by_tick);
BENCHMARK_CAPTURE(zone, hp, R"("hp","max_hp")")->Arg(1'000)->Arg(10'000)->Apply(by_tick);
BENCHMARK_CAPTURE(zone, motion, R"("hp","max_hp","motion")")->Arg(1'000)->Apply(by_tick);
BENCHMARK_CAPTURE(zone, pos, R"("hp","max_hp","pos")")->Arg(1'000)->Apply(by_tick);
BENCHMARK(chasers)->Apply(by_tick);

}  // namespace

std::vector<Goal> declare_suite() {
  using enum Goal::Kind;
  return {{"paths/unseen", Milliseconds, 5, ""},
          {"zone/hp/1000", Milliseconds, 1.2, ""},
          {"zone/hp/10000", Milliseconds, 1'000 / 60.0, ""},
          {"chasers", Milliseconds, 0.5, ""}};
}

}  // namespace lasthit::bench
