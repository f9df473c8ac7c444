#include "client/cli/world_drain.hpp"

#include <fmt/format.h>

#include <lasthit/client/fleet.hpp>
#include <set>

#include "client/cli/console.hpp"
#include "client/cli/world_transfer.hpp"

namespace lasthit::cli {
namespace {

void check_targets(const Address& source, const TArray<Address>& targets,
                   const ClientOptions& options) {
  const FString epoch = Client(source, options).call(Ping{}).epoch;
  for (const Address& target : targets) {
    try {
      if (Client(target, options).call(Ping{}).epoch == epoch)
        throw std::runtime_error("it is the server that is being drained");
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("--to {}: {}", to_string(target), error.what()));
    }
  }
}

std::optional<Address> move_to_one_of(TArray<Address> targets, const std::string& world,
                                      const Address& source, const ClientOptions& options) {
  while (!targets.IsEmpty()) {
    Address to = Fleet(targets, options).place(world);
    try {
      move_world(world, source, to, options);
      return to;
    } catch (const MoveRefused& refusal) {
      Console::warn(refusal.what());
      targets.Remove(to);
    } catch (const RpcError& error) {  // Nothing has changed.
      Console::warn(error.what());
      break;
    }
  }
  return std::nullopt;
}

/// A move that has stopped at its last step leaves a locked world, and no trace on the source.
void warn_of_locked_worlds(const Address& target, const ClientOptions& options) {
  for (const WorldSummary& world : worlds_on(target, options)) {
    if (!world.locked) continue;
    Console::warn(
        fmt::format("'{0}' is locked on {1}; if a move left it so, and there is no other "
                    "copy, run: lasthit world lock {0} --unlock --server {1}",
                    world.name, to_string(target)));
  }
}

bool is_default_empty(const Address& server, const ClientOptions& options) {
  Client client(server, options);
  const InfoResult info = client.call(Info{});
  if (info.monsters + info.waiting == 0 && client.call(GetData{}).data.IsEmpty()) return true;
  Console::warn(
      "the world 'default' has monsters or data, and cannot move; to keep them, run 'lasthit world "
      "export default FILE' here and 'lasthit world import FILE NAME' on another server");
  return false;
}

}  // namespace

bool drain(const Address& source, const TArray<Address>& targets, const ClientOptions& options,
           const std::function<void(const std::string& world, const Address& to)>& on_moved) {
  check_targets(source, targets, options);
  std::set<std::string> staying{"default"};
  // A world that is made meanwhile goes in the next round.
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (const WorldSummary& world : worlds_on(source, options)) {
      if (staying.contains(world.name)) continue;
      if (const auto to = move_to_one_of(targets, world.name, source, options)) {
        on_moved(world.name, *to);
        has_moved = true;
      } else {
        staying.insert(world.name);
      }
    }
  }
  for (const Address& target : targets) warn_of_locked_worlds(target, options);
  return is_default_empty(source, options) && staying.size() == 1;
}

}  // namespace lasthit::cli
