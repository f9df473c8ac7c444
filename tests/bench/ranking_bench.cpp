// The ranking alone, beside its peers. All play the same recorded changes, forwards and then
// undone backwards, so that the world stays as it began however long a run lasts.
#include <fmt/format.h>

#include <random>

#include "tests/bench/ranking_peers.hpp"
#include "tests/bench/suite.hpp"

namespace lasthit::bench {
namespace {

enum class Fight : uint8 { Random, EqualHp, KillLowest, HealLowest };

struct Change {
  Slot slot;
  int32 hp;
};

struct Script {
  std::vector<Hp> start;
  std::vector<std::vector<Change>> ticks;
};

class Recorder {
 public:
  static constexpr int32 most_hp = 10'000;

  Recorder(Fight fight, int32 monsters) : fight_(fight), hp_(static_cast<std::size_t>(monsters)) {
    for (Hp& hp : hp_) hp = fight == Fight::EqualHp ? most_hp : 1 + below(most_hp);
  }

  Script record(int32 changes) {
    Script script{hp_};
    BTree order(hp_);
    std::vector<std::vector<Change>> undo;
    for (int32 tick = std::max(200'000 / changes, 500); tick > 0; --tick) {
      const std::vector<Change>& made = script.ticks.emplace_back(next_tick(order, changes));
      std::vector<Change>& back = undo.emplace_back();
      for (const Change change : made) {
        Hp& hp = hp_[static_cast<std::size_t>(change.slot)];
        back.push_back({change.slot, static_cast<int32>(std::exchange(hp, change.hp))});
        order.set(change.slot, change.hp);
      }
      std::ranges::reverse(back);
    }
    script.ticks.insert(script.ticks.end(), undo.rbegin(), undo.rend());
    return script;
  }

 private:
  int32 below(int32 end) { return static_cast<int32>(random_() % static_cast<uint64>(end)); }

  std::vector<Change> next_tick(const BTree& order, int32 changes) {
    std::vector<Change> made;
    if (fight_ == Fight::KillLowest || fight_ == Fight::HealLowest) {
      // Those killed on the tick before come back, so that the world does not run out.
      for (const Slot slot : std::exchange(dead_, {})) made.push_back({slot, fresh_hp()});
      for (const Key key : order.lowest()) {
        const auto slot = static_cast<Slot>(slot_of(key));
        made.push_back({slot, fight_ == Fight::KillLowest ? 0 : fresh_hp()});
        if (fight_ == Fight::KillLowest) dead_.push_back(slot);
      }
      floor_ += most_hp * k / static_cast<double>(hp_.size());
      return made;
    }
    for (; changes > 0; --changes) {
      // A fifth are heals. One who would die is back at once, with full HP.
      const Slot slot = below(static_cast<int32>(hp_.size()));
      const auto hp = static_cast<int32>(hp_[static_cast<std::size_t>(slot)]);
      const int32 after = below(5) == 0 ? hp + 1 + below(200) : hp - 1 - below(200);
      made.push_back({slot, after > 0 ? std::min(after, most_hp) : most_hp});
      if (fight_ == Fight::EqualHp) made.push_back({slot, most_hp});
    }
    return made;
  }

  /// Above nearly everyone, so that the lowest are new on every tick.
  int32 fresh_hp() { return static_cast<int32>(floor_) + most_hp + below(1'000); }

  Fight fight_;
  std::mt19937_64 random_{1};
  std::vector<Hp> hp_;
  std::vector<Slot> dead_;
  double floor_ = 0;
};

struct Case {
  std::string name;
  Fight fight;
  int32 monsters;
  int32 changes;
};

const Script& script_of(const Case& which) {
  static std::pair<std::string, Script> last;
  if (last.first != which.name) {
    last = {which.name, Recorder(which.fight, which.monsters).record(which.changes)};
  }
  return last.second;
}

void play(auto& ranking, const std::vector<Change>& tick) {
  for (const Change change : tick) ranking.set(change.slot, change.hp);
  ranking.end_tick();
}

/// Holds the answer against a selection from the script's own HP after this many ticks.
void check(std::vector<Key> answer, const Script& script, std::size_t ticks) {
  Gatherer<false> plain(script.start);
  for (const auto& tick : std::span(script.ticks).first(ticks)) {
    for (const Change change : tick) plain.set(change.slot, change.hp);
  }
  plain.end_tick();
  require(std::ranges::is_permutation(answer, plain.lowest()), "the lowest 100 are right");
}

template <typename Way>
void run(benchmark::State& state, const Case& which) {
  const Script& script = script_of(which);
  // Undone, a skill on the lowest would be another fight, so those rewind off the clock.
  const bool rewinds = which.fight == Fight::KillLowest || which.fight == Fight::HealLowest;
  const std::size_t length = script.ticks.size() / (rewinds ? 2 : 1);
  std::optional<Way> ranking(std::in_place, script.start);
  std::size_t played = 0;
  while (state.KeepRunning()) {
    if (played == length) {
      played = 0;
      state.PauseTiming();
      if (rewinds) ranking.emplace(script.start);
      state.ResumeTiming();
    }
    play(*ranking, script.ticks[played++]);
    benchmark::ClobberMemory();
  }
  if constexpr (requires { ranking->lowest(); }) check(ranking->lowest(), script, played);
}

void add_case(const Case& which) {
  const auto add = [&](const char* way, auto body) {
    benchmark::RegisterBenchmark((which.name + "/" + way).c_str(), body, which);
  };
  add("lasthit", run<HeapAndReserve>);
  add("heap_rescan", run<HeapRescan>);
  add("two_heaps", run<TwoHeaps>);
  if (which.fight != Fight::Random) return;
  add("btree", run<BTree>);
  add("nth_element", run<Gatherer<false>>);
  add("full_sort", run<Gatherer<true>>);
  add("bare_writes", run<BareWrites>);
}

}  // namespace

std::vector<Goal> declare_suite() {
  std::vector<Goal> goals;
  const auto aim = [&](const std::string& name, double times, const char* peer) {
    goals.push_back({name + "/lasthit", Goal::Kind::TimesFaster, times, name + "/" + peer});
  };
  for (const int32 monsters : {10'000, 1'000'000}) {
    for (const int32 changes : {10, 100, 1'000, 10'000}) {
      add_case({fmt::format("random/{}/{}", monsters, changes), Fight::Random, monsters, changes});
    }
    for (const auto& [name, fight] :
         {std::pair("killed", Fight::KillLowest), std::pair("healed", Fight::HealLowest),
          std::pair("equal_hp", Fight::EqualHp)}) {
      const Case bad{fmt::format("{}/{}", name, monsters), fight, monsters, 100};
      add_case(bad);
      aim(bad.name, 1, "heap_rescan");
      aim(bad.name, 1, "two_heaps");
    }
  }
  for (const char* rescan : {"heap_rescan", "nth_element"}) {
    aim("random/10000/100", 25, rescan);
    aim("random/1000000/1000", 80, rescan);
  }
  aim("random/10000/100", 25, "btree");
  aim("random/10000/100", 2, "two_heaps");
  aim("random/1000000/1000", 5, "two_heaps");
  return goals;
}

}  // namespace lasthit::bench
