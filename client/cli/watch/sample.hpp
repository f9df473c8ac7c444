// One look at a server.
#pragma once

#include "client/cli/watch/rates.hpp"

namespace lasthit::cli::watch {

struct Sample {
  InfoResult info;
  std::optional<Rates> rates;
  LowestFullResult window;
  TArray<Death> deaths;  ///< Oldest first.
  uint64 missed_deaths = 0;
};

}  // namespace lasthit::cli::watch
