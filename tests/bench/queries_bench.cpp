// What targeting costs: a filtered top 5, `near` as the world grows, and live windows. Each
// benchmark holds its answers against a plain scan.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numbers>
#include <random>

#include "tests/bench/suite.hpp"
#include "tests/server/fake_runtime.hpp"
#include "tests/server/session_driver.hpp"
#include "tests/server/world/search.hpp"

namespace lasthit::bench {
namespace {

/// Always searches afresh, where rows_of would keep a repeated query's answer.
TArray<Row> search_rows(const World& world, const Query& query) {
  TArray<Row> rows;
  rows.Reserve(query.count);
  for (const Slot slot : search(world.monsters(), query))
    rows.Add(world.monsters().columns().row(slot));
  return rows;
}

struct Plain {
  Id id;
  std::int64_t hp;
  std::int64_t max_hp;
  std::uint16_t kind;
  std::uint16_t team;
  std::uint32_t flags;
  decltype(Monster::pos) pos;
  std::uint32_t respawn_ticks;
};
static_assert(sizeof(Plain) == 48);

constexpr int32 horde_size = 10'000;
/// Generated monsters stand one to 100 square units, so about 50 are within this.
constexpr double radius = 40;

/// A generated world, and the peer: the same monsters as an array of 48-byte structs.
class Horde {
 public:
  explicit Horde(int32 count) : half_side_(5 * std::sqrt(count)) {
    engine.generate(count, 1);
    const Columns& all = world.monsters().columns();
    for (Slot slot = 0; slot < all.size(); ++slot) {
      records.push_back({all.id[slot], all.hp[slot], all.max_hp[slot], all.kind[slot],
                         all.team[slot], all.flags[slot], all.pos.get(slot),
                         static_cast<std::uint32_t>(all.respawn_ticks.get(slot))});
    }
  }

  /// The peer's answer. Its filter and order are compiled in, and it reuses its buffer.
  template <typename Keep, typename Before>
  TArray<Row> scan(int32 count, Keep keep, Before before) {
    kept_.clear();
    for (const Plain& record : records) {
      if (record.hp > 0 && keep(record)) kept_.push_back(&record);
    }
    const auto end = kept_.begin() + std::min<int64>(count, std::ssize(kept_));
    std::partial_sort(kept_.begin(), end, kept_.end(),
                      [&](const Plain* a, const Plain* b) { return before(*a, *b); });
    TArray<Row> rows;
    for (const Plain* it : std::span(kept_.begin(), end)) rows.Add({it->id, it->hp, it->max_hp});
    return rows;
  }

  /// Anywhere that a whole circle fits, so that the edges thin out no answer.
  Position random_place() {
    std::uniform_real_distribution<double> along(radius - half_side_, half_side_ - radius);
    return {static_cast<float>(along(random)), static_cast<float>(along(random)), 0};
  }

  Engine engine;
  const World& world = engine.world();
  std::vector<Plain> records;
  std::mt19937_64 random{2};

 private:
  double half_side_;
  std::vector<const Plain*> kept_;
};

double squared_distance(const Position& a, const Position& b) {
  const auto square = [](double from, double to) { return (to - from) * (to - from); };
  return square(a.x, b.x) + square(a.y, b.y) + square(a.z, b.z);
}

auto within_radius_of(Position centre) {
  return [centre](const Plain& it) { return squared_distance(it.pos, centre) <= radius * radius; };
}

template <typename Key>
auto least(Key key) {
  return [key](const Plain& a, const Plain& b) {
    return std::pair(key(a), a.id) < std::pair(key(b), b.id);
  };
}

const auto by_hp = least([](const Plain& it) { return it.hp; });
const auto by_most_hp = least([](const Plain& it) { return -it.hp; });
const auto by_deficit = least([](const Plain& it) { return it.hp - it.max_hp; });
// Generated HP is small enough for these products.
const auto by_percent = [](const Plain& a, const Plain& b) {
  return std::pair(a.hp * b.max_hp, a.id) < std::pair(b.hp * a.max_hp, b.id);
};
auto by_distance_to(Position centre) {
  return least([centre](const Plain& it) { return squared_distance(it.pos, centre); });
}

// A filtered top 5.

template <typename Keep, typename Before>
Goal top_five(const std::string& name, Query query, Keep keep, Before before) {
  query.count = 5;
  const Goal goal{"top5/" + name, Goal::Kind::TimesFaster, 5, "scan/" + name};
  benchmark::RegisterBenchmark(goal.subject.c_str(), [=](benchmark::State& state) {
    Horde horde(horde_size);
    const TArray<Row> rows = search_rows(horde.world, query);
    require(rows.Num() == 5 && rows == horde.scan(5, keep, before), "the top 5 equals the scan's");
    while (state.KeepRunning()) benchmark::DoNotOptimize(search_rows(horde.world, query));
  });
  benchmark::RegisterBenchmark(goal.peer.c_str(), [=](benchmark::State& state) {
    Horde horde(horde_size);
    while (state.KeepRunning()) benchmark::DoNotOptimize(horde.scan(5, keep, before));
  });
  return goal;
}

std::vector<Goal> top_fives() {
  const TArray<Team> allies{Team{2}};
  const Position tower{120, -75, 0};
  const auto is_ally = [](const Plain& it) { return it.team == 2; };
  const auto has = [](const Plain& it, Flag flag) { return (it.flags & bit_of(flag)) != 0; };
  return {
      top_five("team_by_hp", {.where = {.team = allies}}, is_ally, by_hp),
      top_five(
          "hurt_team_by_deficit",
          {.by = OrderBy::Deficit, .where = {.team = allies, .injured = true}},
          [=](const Plain& it) { return is_ally(it) && it.hp < it.max_hp; }, by_deficit),
      top_five(
          "execute_by_percent",
          {.by = OrderBy::Percent, .where = {.not_flags = FlagNames{"Boss"}, .below_percent = 35}},
          [=](const Plain& it) { return !has(it, Flag::Boss) && it.hp * 100 < 35 * it.max_hp; },
          by_percent),
      top_five(
          "elite_by_most_hp", {.reverse = true, .where = {.flags = FlagNames{"Elite"}}},
          [=](const Plain& it) { return has(it, Flag::Elite); }, by_most_hp),
      top_five("team_by_distance",
               {.by = OrderBy::Distance, .where = {.team = allies, .near = Near{tower}}}, is_ally,
               by_distance_to(tower)),
      top_five("near_by_percent", {.by = OrderBy::Percent, .where = {.near = Near{tower, radius}}},
               within_radius_of(tower), by_percent),
  };
}

// `near`, at a new place each time, so that the large world is not served from a warm corner.

void near(benchmark::State& state) {
  static std::map<int64, Horde> hordes;
  const auto count = static_cast<int32>(state.range(0));
  Horde& horde = hordes.try_emplace(count, count).first->second;
  const auto lowest_around = [&](Position centre) {
    return search_rows(horde.world, {.count = 5, .where = {.near = Near{centre, radius}}});
  };
  constexpr int samples = 16;
  double in_reach = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Position centre = horde.random_place();
    require(lowest_around(centre) == horde.scan(5, within_radius_of(centre), by_hp),
            "near equals the scan");
    in_reach += horde.scan(count, within_radius_of(centre), by_hp).Num();
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(lowest_around(horde.random_place()));
  state.counters["in_reach"] = in_reach / samples;
}
BENCHMARK(near)->Arg(horde_size)->Arg(1'000'000);

// Live windows.

std::string request_line(std::string_view method, const std::string& params) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{}}})"
                     "\n",
                     method, params);
}

using test::SessionDriver;

std::string ask(SessionDriver& session, const std::string& line) {
  std::string reply = session.send(line);
  require(reply.find(R"("result")") != std::string_view::npos, "the request succeeds");
  return reply;
}

/// One tick's `move` of every monster, as a command and as a client would send it.
struct Frame {
  Move command;
  std::string line;
};

/// Each monster runs round a circle of its own, at 15 units a second.
std::vector<Frame> film(Horde& horde) {
  constexpr int frame_count = 64;
  constexpr double turn = 2 * std::numbers::pi;
  const auto hundredths = [](double value) {
    return static_cast<float>(std::round(value * 100) / 100);
  };
  std::vector<Frame> frames(frame_count);
  for (int index = 0; Frame & frame : frames) {
    std::vector<std::string> moves;
    for (const Plain& it : horde.records) {
      const double angle = static_cast<double>(it.id) + (turn * index / frame_count);
      const Position pos{hundredths(it.pos.x + (2.5 * std::cos(angle))),
                         hundredths(it.pos.y + (2.5 * std::sin(angle))), 0};
      frame.command.moves.Add({it.id, pos});
      moves.push_back(fmt::format("[{},{},{}]", it.id, pos.x, pos.y));
    }
    frame.line = request_line("move", fmt::format(R"({{"moves":[{}]}})", fmt::join(moves, ",")));
    ++index;
  }
  return frames;
}

/// A connection that watches the first 5 around its own place.
class Tower {
 public:
  Tower(const Clock& clock, Service& service, Position place, OrderBy by)
      : session_(clock, service), place_(place), by_(by) {
    const std::string query =
        fmt::format(R"({{"count":5,"by":"{}","where":{{"near":{{"pos":[{},{}],"radius":{}}}}}}})",
                    order_names.at(static_cast<std::size_t>(by)), place.x, place.y, radius);
    last_line_ = ask(session_, request_line("subscribe", query));
  }

  /// Whether there was a line.
  bool read() {
    const std::string line = session_.read();
    if (!line.empty()) last_line_ = line;
    return !line.empty();
  }

  bool is_up_to_date(Horde& horde) const {
    std::vector<std::string> rows;
    for (const Row& row : expected(horde)) {
      rows.push_back(fmt::format(R"({{"id":{},"hp":{},"max_hp":{}}})", row.id, row.hp, row.max_hp));
    }
    return last_line_.find(fmt::format("[{}]", fmt::join(rows, ","))) != std::string::npos;
  }

 private:
  TArray<Row> expected(Horde& horde) const {
    const auto keep = within_radius_of(place_);
    if (by_ == OrderBy::Health) return horde.scan(5, keep, by_hp);
    if (by_ == OrderBy::Percent) return horde.scan(5, keep, by_percent);
    if (by_ == OrderBy::Deficit) return horde.scan(5, keep, by_deficit);
    return horde.scan(5, keep, by_distance_to(place_));
  }

  SessionDriver session_;
  Position place_;
  OrderBy by_;
  std::string last_line_;
};

/// An iteration is a whole tick: every monster moves, the tick runs, and every tower's line is
/// taken from its outbox. With no towers, that leaves the cost of the moves.
void windows(benchmark::State& state, bool moves_as_json) {
  Horde horde(horde_size);
  // On a real clock a busy machine would put windows off, which would flatter the time.
  test::FakeRuntime clock;
  Service service(clock, horde.engine, {});
  SessionDriver game(clock, service);
  std::deque<Tower> towers;
  for (int64 index = 0; index < state.range(0); ++index) {
    towers.emplace_back(clock, service, horde.random_place(), static_cast<OrderBy>(index % 4));
  }
  const std::vector<Frame> frames = film(horde);
  double lines = 0;
  while (state.KeepRunning()) {
    const Frame& frame = frames[horde.world.tick() % frames.size()];
    if (moves_as_json) {
      ask(game, frame.line);
    } else {
      horde.engine.execute(frame.command);
    }
    service.default_one()->tick();
    for (Tower& tower : towers) lines += tower.read() ? 1 : 0;
  }
  state.counters["lines"] = benchmark::Counter(lines, benchmark::Counter::kAvgIterations);

  for (const Placement& move : frames[(horde.world.tick() - 1) % frames.size()].command.moves) {
    horde.records[move.id - 1].pos = move.pos;
  }
  for (const Tower& tower : towers) require(tower.is_up_to_date(horde), "a window equals the scan");
}
BENCHMARK_CAPTURE(windows, direct_moves, false)->Arg(0)->Arg(500)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(windows, json_moves, true)->Arg(0)->Arg(500)->Unit(benchmark::kMicrosecond);

}  // namespace

std::vector<Goal> declare_suite() {
  constexpr double quarter_tick = 1'000.0 / 60 / 4;
  std::vector<Goal> goals = top_fives();
  goals.push_back({"near/1000000", Goal::Kind::TimesSlower, 3, "near/10000"});
  goals.push_back({"windows/direct_moves/500", Goal::Kind::Milliseconds, quarter_tick});
  goals.push_back({"windows/json_moves/500", Goal::Kind::Milliseconds, quarter_tick});
  return goals;
}

}  // namespace lasthit::bench
