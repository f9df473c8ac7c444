// All that the world's thread publishes for health checks and metrics.
#pragma once

#include <lasthit/proto/messages.hpp>

#include "server/service/counters.hpp"
#include "server/store/figures.hpp"

namespace lasthit {

struct Figures {
  InfoResult info;
  Counters counters;
  uint64 ticks = 0;  ///< These two count from the start, so that they never fall.
  uint64 deaths = 0;
  int32 subscriptions = 0;
  int32 effects = 0;
  int32 max_clients = 0;
  std::optional<StoreFigures> store;
  bool storage_failed = false;
};

}  // namespace lasthit
