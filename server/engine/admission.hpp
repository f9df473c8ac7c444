// Whether a valid request fits the world as it is now. These change no world. A conflict is
// reported before a limit.
#pragma once

#include <lasthit/proto/error.hpp>

#include "server/world/rules/world.hpp"

namespace lasthit {

using Refusal = std::optional<RpcError>;

/// What the server's flags allow.
struct Allowance {
  int32 max_monsters = std::numeric_limits<int32>::max();
  bool steps = true;  ///< Whether the clock is manual.
};

/// Most requests always fit.
Refusal admit(const World& /*world*/, const auto& /*request*/, const Allowance& /*allowance*/) {
  return {};
}
/// Also gives an id to each monster that has none.
Refusal admit(const World& world, Spawn& command, const Allowance& allowance);
Refusal admit(const World& world, const Update& command, const Allowance& allowance);
Refusal admit(const World& world, const AddEffect& command, const Allowance& allowance);
Refusal admit(const World& world, const SetPath& command, const Allowance& allowance);
Refusal admit(const World& world, const RemovePath& command, const Allowance& allowance);
Refusal admit(const World& world, const SetData& command, const Allowance& allowance);
Refusal admit(const World& world, const Step& command, const Allowance& allowance);
Refusal admit(const World& world, const Deaths& request, const Allowance& allowance);

}  // namespace lasthit
