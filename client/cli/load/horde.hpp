// The horde pattern: whole matches of examples/horde, which run inside the server. The tester only
// reads what four players of each match are sent.
#pragma once

#include "client/cli/load/run.hpp"
#include "client/cli/load/verify.hpp"

namespace lasthit::cli::load {

inline constexpr int32 heroes_a_match = 4;
inline constexpr double horde_tick_rate = 20;

struct HordeTally {
  int64 bytes_received = 0;
  /// Of each match, as the run began and as it ended.
  TArray<std::pair<RunningFigures, RunningFigures>> figures;
};

/// For a paused world.
void set_up_match(Client& client, int32 creeps);

/// Runs the plan's worlds, and pauses them again. `on_progress` may be null.
Tally run_matches(Plan plan, const ClientOptions& options, HordeTally& horde,
                  OnProgress on_progress);

/// Steps the first match on, holding each hero's view against `lowest`.
Verification verify_match(const Plan& plan, const ClientOptions& options);

}  // namespace lasthit::cli::load
