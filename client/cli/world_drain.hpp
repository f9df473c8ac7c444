// Empties a server of its worlds.
#pragma once

#include <functional>
#include <lasthit/client.hpp>

namespace lasthit::cli {

/// Moves each world to the least loaded target that takes it, and says whether nothing is left. It
/// warns of each world that has to stay, and throws if a move has stopped half way.
bool drain(const Address& source, const TArray<Address>& targets, const ClientOptions& options,
           const std::function<void(const std::string& world, const Address& to)>& on_moved);

}  // namespace lasthit::cli
