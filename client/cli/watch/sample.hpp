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
  std::optional<uint64> fork;  ///< The last death that a changed world shares with those shown.
};

}  // namespace lasthit::cli::watch
