#include "tests/simulation/simulation.hpp"

#include <doctest/doctest.h>

namespace lasthit::simulation {
namespace {

void check_seed(std::uint64_t seed, Tally& tally) {
  const std::string failure = simulate(seed, tally).failure;
  REQUIRE_MESSAGE(failure.empty(), failure, "\nrepeat it with ./dev simulate --seed ", seed);
}

TEST_CASE("the first seeds break no promise, and meet every kind of fault") {
  Tally tally;
  for (std::uint64_t seed = 1; seed <= LASTHIT_SIMULATION_SEEDS; ++seed) check_seed(seed, tally);
  for (const int count :
       {tally.requests, tally.resends, tally.kills, tally.power_cuts, tally.deaths_in_recovery,
        tally.storage_failures, tally.stalls, tally.snapshots, tally.upgrades, tally.evictions,
        tally.large_worlds, tally.moves}) {
    CHECK(count > 0);
  }
}

TEST_CASE("a seed repeats exactly, and another differs") {
  Tally tally;
  const std::size_t heard = simulate(1, tally).heard;
  CHECK(simulate(1, tally).heard == heard);
  CHECK(simulate(2, tally).heard != heard);
}

}  // namespace
}  // namespace lasthit::simulation
