// Sends a plan's traffic, and measures it.
#pragma once

#include "client/cli/load/connections.hpp"
#include "client/cli/load/durations.hpp"
#include "client/cli/load/traffic.hpp"

namespace lasthit::cli::load {

struct Tally {
  // Requests. Each planned one is answered, refused (`errors`), or unanswered.
  int64 planned = 0;
  int64 sent = 0;
  int64 answered = 0;
  int64 errors = 0;
  int64 held_back = 0;  ///< Sent late because the server had too many others to answer.

  HitCounts hits;
  int64 notifications = 0;
  /// From the planned send. One that was never answered counts until the end of the run.
  Durations latency;
  /// From when a request was both due and free to go, until it went.
  Durations own_lateness;
  double seconds = 0;
  double cpu_seconds = 0;

  bool interrupted = false;
  std::string first_error;
  std::string failure;  ///< Why the run broke off, if it did.

  int64 unanswered() const { return planned - answered - errors; }
};

using OnProgress = void (*)(const Plan&, const Tally&);

/// Always ends, at most 7 seconds after the plan's duration. `on_progress` may be null.
Tally run(const Plan& plan, Population population, Connections& connections,
          OnProgress on_progress);

}  // namespace lasthit::cli::load
