// simulate SEED SECONDS: runs that seed, and the next ones until the time is up.
#include <chrono>
#include <iostream>

#include "tests/simulation/simulation.hpp"

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  if (argc != 3) {
    std::cerr << "usage: simulate SEED SECONDS\n";
    return 2;
  }
  const std::uint64_t first = std::stoull(argv[1]);
  const Clock::time_point end = Clock::now() + std::chrono::seconds(std::stoll(argv[2]));
  lasthit::simulation::Tally tally;
  std::uint64_t seed = first;
  do {
    std::cerr << "\rseed " << seed << ' ';  // It stays in view if the server aborts.
    const std::string failure = simulate(seed, tally).failure;
    if (!failure.empty()) {
      std::cerr << '\n' << failure << "\nrepeat it with ./dev simulate --seed " << seed << '\n';
      return 1;
    }
    ++seed;
  } while (Clock::now() < end);
  std::cout << "\nno fault in seeds " << first << " to " << seed - 1 << ": " << tally.requests
            << " requests, " << tally.resends << " resends, " << tally.kills << " kills, "
            << tally.power_cuts << " power cuts, " << tally.deaths_in_recovery
            << " deaths in recovery, " << tally.storage_failures << " storage failures, "
            << tally.stalls << " stalls, " << tally.snapshots << " snapshots, " << tally.upgrades
            << " upgrades, " << tally.evictions << " evictions, " << tally.moves
            << " moves of worlds\n";
}
