// Whether a valid request fits the world as it is now. These change no world. A conflict is
// reported before a limit.
#pragma once

#include <atomic>
#include <lasthit/proto/error.hpp>

#include "server/world/rules/world.hpp"

namespace lasthit {

using Refusal = std::optional<RpcError>;

/// How --world-memory is shared out.
struct MemoryShares {
  int64 bytes = 0;

  int64 contents() const { return bytes / 2; }
  int64 recording() const { return bytes / 4; }
  /// For deaths, events, kept results and writers.
  int64 each_log() const { return bytes / 16; }
  RpcError refusal() const {
    return {Reason::WorldFull,
            "the world would pass its share of " + std::to_string(bytes / limits::mebibyte) +
                " MiB (--world-memory)",
            {.limit = bytes}};
  }
};

/// What the server's flags allow.
struct Allowance {
  int32 max_monsters = std::numeric_limits<int32>::max();
  bool steps = true;  ///< Whether the clock is manual.
  /// What all worlds that share `max_monsters` hold, or are about to.
  std::shared_ptr<std::atomic<int64>> all_monsters;
  std::optional<MemoryShares> memory;
};

RpcError too_many_monsters(int32 most);

/// Most requests always fit.
Refusal admit(const World& /*world*/, const auto& /*request*/, const Allowance& /*allowance*/) {
  return {};
}
/// Also gives an id to each monster that has none. They must be in `all_monsters` already.
Refusal admit(const World& world, Spawn& command, const Allowance& allowance);
Refusal admit(const World& world, const Update& command, const Allowance& allowance);
Refusal admit(const World& world, const AddEffect& command, const Allowance& allowance);
Refusal admit(const World& world, const SetPath& command, const Allowance& allowance);
Refusal admit(const World& world, const RemovePath& command, const Allowance& allowance);
Refusal admit(const World& world, const SetData& command, const Allowance& allowance);
Refusal admit(const World& world, const Step& command, const Allowance& allowance);
Refusal admit(const World& world, const Deaths& request, const Allowance& allowance);

}  // namespace lasthit
