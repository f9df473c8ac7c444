// Worlds that a load run makes for itself, all alike, and drops when it ends.
#pragma once

#include <lasthit/client.hpp>

#include "client/cli/load/plan.hpp"

namespace lasthit::cli::load {

/// On a square kilometre, in four teams. They respawn, so the world never runs out.
void populate(Client& client, int32 count, uint64 seed);

class ScratchWorlds {
 public:
  ScratchWorlds(const Address& server, const ClientOptions& options)
      : server_(server), options_(options) {}
  ScratchWorlds(const ScratchWorlds&) = delete;
  ScratchWorlds& operator=(const ScratchWorlds&) = delete;
  ~ScratchWorlds();

  /// fill(client) fills the first, and the others are copies. It stops early at Ctrl-C.
  void make(int32 count, CreateWorld settings, const std::function<void(Client&)>& fill);
  const TArray<std::string>& names() const { return names_; }

 private:
  Address server_;
  ClientOptions options_;
  TArray<std::string> names_;
};

}  // namespace lasthit::cli::load
