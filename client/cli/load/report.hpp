// What a load run shows to people and to programs.
#pragma once

#include "client/cli/load/horde.hpp"
#include "client/cli/load/zone.hpp"

namespace lasthit::cli::load {

struct Report {
  Plan plan;
  Tally tally;
  std::optional<RunningFigures> server;  ///< Of the run alone. Absent if the server is gone.
  std::optional<Verification> verification;
  std::optional<ZoneTally> zone;
  std::optional<HordeTally> horde;
};

/// What the clocks of some worlds have done, from each one's figures before and after.
RunningFigures ticks_between(const TArray<std::pair<RunningFigures, RunningFigures>>& worlds);

std::string progress_line(const Plan& plan, const Tally& tally);
std::string as_text(const Report& report);
void print_as_json(const Report& report);

/// Reasons not to take the figures at face value.
TArray<std::string> warnings(const Report& report);

}  // namespace lasthit::cli::load
