// Each vector pass against plain arithmetic, on every instruction set that this machine has.
#include "server/world/index/simd_filter.hpp"

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <functional>
#include <random>
#include <vector>

namespace lasthit {
namespace {

struct Passes {
  static constexpr Slot size = 64 * (longest_block + 1);

  Passes() {
    const auto coordinate = [this] { return static_cast<float>(random() % 21) - 10; };
    for (Slot slot = 0; slot < size; ++slot) {
      const Hp max_hp = slot % 7 == 0 ? limits::hp : 1 + static_cast<Hp>(random() % 20);
      columns.id.Add(slot % 5 == 0 ? limits::id - random() % 1'000 : random() % 1'000);
      columns.max_hp.Add(max_hp);
      columns.hp.Add(std::max<Hp>(max_hp - static_cast<Hp>(random() % 8), 0));
      columns.team.Add(static_cast<Team>(random() % 20 * 3'449));
      columns.flags.Add(static_cast<FlagBits>(random()));
      columns.pos.set(slot, {coordinate(), coordinate(), coordinate()});
    }
  }

  using Test = std::function<bool(Slot)>;

  /// The pass must keep the set bits of those that qualify, and clear the rest. It may keep or
  /// clear those that are `undecided`.
  void check(const std::function<void(Block)>& pass, const Test& qualifies,
             const Test& undecided = {}) {
    for (const std::size_t length : {1U, 5U, unsigned{longest_block}}) {
      const Slot first = length == 1 ? 0 : 64;
      std::vector<uint64> before(length);
      std::vector<uint64> expected(length);
      std::vector<uint64> ignored(length);
      for (std::size_t at = 0; at < length; ++at) {
        before[at] = at % 3 == 0 ? ~uint64{0} : at % 4 == 0 ? 0 : random();
        for (int bit = 0; bit < 64; ++bit) {
          const Slot slot = first + (64 * static_cast<Slot>(at)) + bit;
          expected[at] |= uint64{qualifies(slot)} << bit;
          ignored[at] |= uint64{undecided && undecided(slot)} << bit;
        }
      }
      for (const int64 target : targets) {
        INFO(std::string(hwy::TargetName(target)), ", ", length, " words");
        std::vector<uint64> words = before;
        hwy::SetSupportedTargetsForTest(target);
        pass({first, words});
        hwy::SetSupportedTargetsForTest(0);
        for (std::size_t at = 0; at < length; ++at) {
          const uint64 judged = ~(ignored[at] & before[at]);
          REQUIRE((words[at] & judged) == (before[at] & expected[at] & judged));
        }
      }
    }
  }

  std::vector<int64> targets = hwy::SupportedAndGeneratedTargets();
  std::mt19937_64 random{1};
  Columns columns;
};

TEST_CASE_FIXTURE(Passes, "the HP pass keeps those at or below a weighted limit") {
  struct Weights {
    Hp hp, max_hp, limit;
  };
  for (const Weights each : {Weights{1, 0, 5}, Weights{-1, 0, -5}, Weights{1, 0, limits::hp - 3},
                             Weights{1, -1, -1}, Weights{-1, 1, 0}, Weights{100, -50, -1}}) {
    const HpBound bound{static_cast<double>(each.hp), static_cast<double>(each.max_hp),
                        static_cast<double>(each.limit)};
    check([&](Block block) { filter_hp(columns, bound, block); },
          [&](Slot slot) {
            return (each.hp * columns.hp[slot]) + (each.max_hp * columns.max_hp[slot]) <=
                   each.limit;
          });
  }
}

TEST_CASE_FIXTURE(Passes, "where most are left, the HP pass settles ties by id") {
  for (const Id last_id : {columns.id[71], columns.id[70]}) {
    columns.hp[70] = columns.hp[71] = 9;
    check([&](Block block) { filter_hp(columns, {1, 0, 9, last_id}, block); },
          [&](Slot slot) {
            return std::pair(columns.hp[slot], columns.id[slot]) <= std::pair(Hp{9}, last_id);
          });
  }
}

TEST_CASE_FIXTURE(Passes, "the distance pass keeps those in a shell, its surfaces included") {
  for (const auto& bounds : {std::pair(0, 50), std::pair(50, 1'000), std::pair(81, 81)}) {
    const Shell shell{{1, -2, 3}, 1.0 * bounds.first, 1.0 * bounds.second};
    check([&](Block block) { filter_distance(columns, shell, block); },
          [&](Slot slot) {
            const auto dx = static_cast<int>(columns.pos.axes().x[slot]) - 1;
            const auto dy = static_cast<int>(columns.pos.axes().y[slot]) + 2;
            const auto dz = static_cast<int>(columns.pos.axes().z[slot]) - 3;
            const int squared = (dx * dx) + (dy * dy) + (dz * dz);
            return squared >= bounds.first && squared <= bounds.second;
          });
  }
}

TEST_CASE_FIXTURE(Passes, "the flag pass keeps those with all of one set and none of another") {
  for (const FlagBits on : {0U, 5U, 1U << 31}) {
    for (const FlagBits off : {0U, 2U, 3U << 29}) {
      check([&](Block block) { filter_flags(columns, on, off, block); },
            [&](Slot slot) {
              return (columns.flags[slot] & on) == on && (columns.flags[slot] & off) == 0;
            });
    }
  }
}

TEST_CASE_FIXTURE(Passes, "the pass over a list keeps its values, and a long list loses nobody") {
  for (std::vector<uint16> teams; teams.size() <= 18;
       teams.push_back(static_cast<uint16>((19 - teams.size()) * 3'449))) {
    const auto listed = [&](Slot slot) {
      return std::ranges::count(teams, columns.team[slot]) > 0;
    };
    check([&](Block block) { filter_any_of(columns.team, teams, block); }, listed,
          [&](Slot slot) { return teams.size() > 16 && !listed(slot); });
  }
}

}  // namespace
}  // namespace lasthit
