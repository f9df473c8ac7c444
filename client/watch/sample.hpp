// One look at a server.
#pragma once

#include "client/watch/rates.hpp"

namespace lasthit::watch {

struct Sample {
  InfoResult info;
  std::optional<Rates> rates;
  LowestFullResult window;
  TArray<Death> deaths;  ///< Oldest first.
  uint64 missed_deaths = 0;
};

}  // namespace lasthit::watch
