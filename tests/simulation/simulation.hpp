// The whole server and several clients in one thread, under faults that are all drawn from a seed.
// docs/testing.md says what is checked.
#pragma once

#include <cstdint>
#include <string>

namespace lasthit::simulation {

/// What a run went through, so that a test can tell that it was not idle.
struct Tally {
  int requests = 0;
  int resends = 0;  ///< Of applied writes, which got their first result.
  int kills = 0;
  int power_cuts = 0;
  int deaths_in_recovery = 0;
  int storage_failures = 0;
  int stalls = 0;
  int snapshots = 0;
  int upgrades = 0;
  int evictions = 0;
  int large_worlds = 0;  ///< Those that met a kill, a power cut or a stop.
  int heap_refills = 0;
  int moves = 0;  ///< Of worlds, by way of a file.
};

struct Outcome {
  std::string failure;    ///< Empty if every promise held.
  std::size_t heard = 0;  ///< A hash of all that the clients received.
};

/// Adds to `tally`.
Outcome simulate(std::uint64_t seed, Tally& tally);

}  // namespace lasthit::simulation
