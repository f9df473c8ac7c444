// What a store has done since the start.
#pragma once

#include <lasthit/containers/core.hpp>

namespace lasthit {

struct StoreFigures {
  uint64 journal_bytes = 0;
  uint64 syncs = 0;
  uint64 snapshots = 0;
  uint64 failed_snapshots = 0;
  uint64 snapshot_bytes = 0;  ///< These two are of the last one.
  double snapshot_pause_seconds = 0;
};

}  // namespace lasthit
