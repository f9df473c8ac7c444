// What lasthit_open takes.
#pragma once

#include "server/store/world_maker.hpp"

namespace lasthit {

struct OpenOptions {
  std::optional<int32> k;
  std::optional<FlagNames> flags;
  std::optional<uint64> seed;
  std::optional<bool> record;
  std::optional<Id> player;
  bool replay = false;
};

/// Throws RpcError.
OpenOptions read_open_options(std::string_view json);

/// A new world if `file` is empty. Throws RpcError.
std::unique_ptr<KeptWorld> open_world(const OpenOptions& options, std::string_view file,
                                      Runtime& runtime);

}  // namespace lasthit
