// Whole matches of examples/horde in the real server, beside the same match in process. A row's
// time is the CPU time of one tick of one match, and its arguments are the matches and the creeps.
#include <fmt/format.h>

#include <deque>
#include <thread>

#include "client/cli/load/drill.hpp"
#include "tests/bench/bulk_connection.hpp"
#include "tests/bench/horde_match.hpp"
#include "tests/bench/horde_stores.hpp"
#include "tests/bench/usage.hpp"
#include "tests/support/peer.hpp"
#include "tests/support/temp_folder.hpp"

namespace lasthit::bench {
namespace {

using namespace std::chrono_literals;
using test::Json;

constexpr int warm_up_ticks = 600;
constexpr double game_rate = 20;

void report(benchmark::State& state, double seconds, double ticks, double kills) {
  state.SetIterationTime(seconds / ticks);
  state.counters["cores"] = seconds / ticks * game_rate * static_cast<double>(state.range(0));
  const double kills_a_second = state.counters["kills_a_second"] = kills / ticks * game_rate;

  // In a denser crowd, bombers set each other off in waves that a few matches do not average out.
  if (state.range(1) != 2'000 || state.range(0) < 200) return;
  static const double first = kills_a_second;
  require(std::abs(kills_a_second / first - 1) < 0.1, "all kill at about the same rate");
}

/// The matches take turns with no pause, which favours them over a server that sleeps.
template <template <typename...> typename Store>
void in_process(benchmark::State& state) {
  constexpr int ticks = 200;
  std::deque<horde::Match<Store>> matches;
  double kills = 0;
  while (std::ssize(matches) < state.range(0)) {
    auto& match = matches.emplace_back(state.range(1), matches.size() + 1);
    for (int tick = 0; tick < warm_up_ticks; ++tick) match.tick();
    kills -= match.kills();
  }
  while (state.KeepRunning()) {
    const std::clock_t start = std::clock();
    for (int tick = 0; tick < ticks; ++tick) {
      for (auto& match : matches) match.tick();
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    for (auto& match : matches) kills += match.kills();
    report(state, seconds, ticks * static_cast<double>(matches.size()), kills);
  }
}

struct Setting {
  bool is_stored = false;  ///< With a data folder and recording.
  double tick_rate = game_rate;
  test::Arguments flags;
};

class Arena {
 public:
  Arena(std::int64_t matches, std::int64_t creeps, const Setting& setting)
      : server_(test::empty_world(flags_for(setting))) {
    admin_.call("script.set", {{"source", cli::load::drill_script()}});
    admin_.call("call", {{"name", "begin_drill"}});
    for (; creeps > 0; creeps -= 1'000)
      admin_.call("call", {{"name", "add_creeps"}, {"args", 1'000}});
    admin_.call("step", {{"ticks", warm_up_ticks}});
    while (std::ssize(names_) < matches) {
      const std::string& name = names_.emplace_back(fmt::format("match-{}", names_.size()));
      admin_.call("worlds.create",
                  {{"name", name}, {"from", "default"}, {"record", setting.is_stored}});
      admin_.call("step", {{"ticks", 10}});  // So that they are not all at one stage of a fight.
      for (int hero = 1; hero <= 4; ++hero) seat(name, hero);
    }
    for (const std::string& name : names_)
      admin_.call("worlds.set", {{"name", name}, {"tick_rate", setting.tick_rate}});
  }
  ~Arena() { server_.stop(SIGKILL); }

  /// Of all matches, and all players.
  struct Totals {
    double seconds = 0;
    double ticks = 0;
    double kills = 0;
    double dropped = 0;
    double bytes = 0;
  };

  Totals watch(std::chrono::seconds time) {
    skim_for(1s);
    Totals totals;
    add_figures(totals, -1);
    totals.bytes = skim_for(time);
    add_figures(totals, 1);
    return totals;
  }

  double resident_bytes() { return resident_bytes_of(server_.process()); }

 private:
  test::Arguments flags_for(Setting setting) const {
    if (setting.is_stored)
      setting.flags.insert(setting.flags.end(), {"--data-dir", folder_.path()});
    return setting.flags;
  }

  void seat(const std::string& world, int hero) {
    const Json view{{"delta", true},
                    {"fields", {"kind", "hp", "motion"}},
                    {"where", {{"near", {{"id", hero}, {"radius", 30}}}}}};
    players_.emplace_back(server_.address().port)
        .ask({request_line("use", Json{{"world", world}}.dump()) +
                  request_line("subscribe", view.dump()),
              2});
  }

  double skim_for(std::chrono::seconds time) {
    double bytes = 0;
    for (const auto end = std::chrono::steady_clock::now() + time;
         std::chrono::steady_clock::now() < end;) {
      std::this_thread::sleep_for(100ms);
      for (BulkConnection& player : players_) bytes += static_cast<double>(player.skim().bytes);
    }
    return bytes;
  }

  /// All matches are asked before any answers, so the figures are of one moment.
  void add_figures(Totals& totals, double sign) {
    for (size_t at = 0; at < players_.size(); at += 4) players_[at].send({request_line("info")});
    totals.seconds += sign * cpu_seconds_of(server_.process());
    for (size_t at = 0; at < players_.size(); at += 4) {
      const std::string info = players_[at].read_through(R"("result":)");
      totals.ticks += sign * number_in(info, "tick");
      totals.kills += sign * number_in(info.substr(info.find('}')), "last_death");
      totals.dropped += sign * number_in(info, "dropped_ticks");
    }
  }

  test::TempFolder folder_;
  test::Server server_;
  test::Peer admin_{server_.address()};
  std::vector<std::string> names_;
  std::deque<BulkConnection> players_;
};

void in_lasthit(benchmark::State& state, const Setting& setting) {
  Arena arena(state.range(0), state.range(1), setting);
  while (state.KeepRunning()) {
    const auto [seconds, ticks, kills, dropped, bytes] = arena.watch(8s);
    report(state, seconds, ticks, kills);
    state.counters["dropped"] = dropped;
    state.counters["KB_a_second"] = bytes / ticks * game_rate / 4 / 1'000;
    state.counters["MiB"] = arena.resident_bytes() / 0x1p20;
  }
}

benchmark::internal::Benchmark* add_row(const char* name, auto run, auto... more) {
  return benchmark::RegisterBenchmark(name, run, more...)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

std::vector<Goal> declare_suite() {
  allow_many_files();
  add_row("arrays", in_process<ArrayStore>)->Args({200, 2'000})->Args({20, 20'000});
#ifdef LASTHIT_HAS_ENTT
  add_row("entt", in_process<EnttStore>)->Args({200, 2'000})->Args({20, 20'000});
  const std::string peer = "entt/200/2000";
#else
  const std::string peer = "arrays/200/2000";
#endif
  add_row("lasthit", in_lasthit, Setting())
      ->Args({200, 2'000})
      ->Args({20, 2'000})
      ->Args({20, 20'000});
  add_row("stored", in_lasthit, Setting{.is_stored = true})->Args({200, 2'000});
  add_row("one_thread", in_lasthit, Setting{.flags = {"--threads", "1"}})->Args({200, 2'000});
  // So many need a slower clock to fit on two cores.
  add_row("at_2_hz", in_lasthit, Setting{.tick_rate = 2})->Args({2'000, 2'000});

  using enum Goal::Kind;
  return {{"lasthit/200/2000", TimesSlower, 1, peer},
          {"lasthit/200/2000", Counter, 20, "KB_a_second"},
          {"stored/200/2000", TimesSlower, 1.3, "lasthit/200/2000"},
          {"stored/200/2000", Counter, 0, "dropped"}};
}

}  // namespace lasthit::bench
