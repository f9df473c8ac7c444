// Makes a new world: empty, as a copy, or of a file. It touches nothing of the server, so it runs
// on any thread. Whatever is wrong, with a file too, is thrown as an RpcError.
#pragma once

#include "server/store/kept_world.hpp"

namespace lasthit {

/// What the server gives to each new world.
struct Endowment {
  FString epoch;
  uint64 seed = 0;
  MemoryShares memory;
};

struct MadeWorld {
  std::unique_ptr<KeptWorld> world;
  double tick_rate = 0;
};

/// The request must have its `tick_rate`, and with no `original`, its `k`.
MadeWorld create_world(const CreateWorld& request, const RecordSource& original,
                       const Endowment& endowment);
/// It goes on from where it was exported. One that has moved keeps its players, so that they leave
/// when it is unlocked.
MadeWorld import_world(const RecordSource& image, const Endowment& endowment, bool is_move = false);
/// On the manual clock. As after a restart, it keeps its starts, so a death cursor still holds.
MadeWorld reopen_world(const RecordSource& image, const Endowment& endowment);
/// By default at its first tick.
MadeWorld open_replay(const RecordSource& image, std::optional<Tick> at,
                      const Endowment& endowment);

std::string world_file(const RecordSource& image, uint64 salt);
/// The file must outlive the source, which is what finds any damage.
RecordSource image_in_file(std::string_view file);

}  // namespace lasthit
