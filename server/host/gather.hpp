// Takes worlds' images for use on another thread, while the worlds go on. A small world is copied
// where it is. Large ones would hold up their thread for too long, so a forked child keeps them.
#pragma once

#include "server/rpc/hosted_world.hpp"

namespace lasthit {

using Gathered = std::function<void(RecordSource)>;

struct ListedWorld {
  WorldEntry entry;
  WorldHandle world;
};

// Both are called on the thread of `home`, and call `done` there. If memory or a fork fails, the
// source throws.

/// Without `whole`, a history is only marked as being there.
void gather_image(Runtime& home, const WorldHandle& world, bool whole, Gathered done);
/// Each world's part of a snapshot, one world at a time on each thread.
void gather_snapshot(Runtime& home, const TArray<ListedWorld>& worlds, bool may_fork,
                     Gathered done);

/// Has each world write its ticks so far to the journal. `done` runs on `home`.
void write_journals(Runtime& home, const TArray<WorldHandle>& worlds, const Job& done);

}  // namespace lasthit
