#include <lasthit/client/fleet.hpp>
#include <lasthit/client/zones.hpp>

#include "client/link.hpp"

namespace lasthit {

Fleet::Fleet(TArray<Address> servers, ClientOptions options)
    : servers_(std::move(servers)), options_(with_token(std::move(options))) {
  if (servers_.IsEmpty()) throw std::invalid_argument("a fleet needs a server");
  options_.world.clear();
}

Fleet::Fleet(std::string_view servers, const ClientOptions& options)
    : Fleet(parse_zones(servers), options) {}

ListWorldsResult Fleet::look_for(const std::string& world, const Address& server) const {
  return Client(server, options_).call(ListWorlds{.name = world});
}

Address Fleet::find(const std::string& world) const {
  std::optional<Address> locked;
  std::exception_ptr failure;
  for (const Address& server : servers_) {
    try {
      const TArray<WorldSummary> found = look_for(world, server).worlds;
      if (!found.IsEmpty() && !found[0].locked) return server;
      if (!found.IsEmpty() && !locked) locked = server;
    } catch (const std::runtime_error&) {
      failure = std::current_exception();
    }
  }
  if (locked) return *locked;
  if (failure) std::rethrow_exception(failure);
  throw RpcError(Reason::NoSuchWorld, "none of the servers has a world '" + world + "'");
}

Client Fleet::connect(const std::string& world) const {
  ClientOptions options = options_;
  options.world = world;
  return Client(find(world), options);
}

Address Fleet::place(const std::string& world, const std::optional<std::string>& beside) const {
  constexpr int64 monsters_a_world = 1'000;  // An empty one will soon fill.
  std::optional<Address> holder;
  std::pair<int64, const Address*> lightest{std::numeric_limits<int64>::max(), nullptr};
  for (const Address& server : servers_) {
    const ListWorldsResult answer = look_for(world, server);
    if (!answer.worlds.IsEmpty()) holder = server;
    lightest =
        std::min(lightest, {answer.all_monsters + (monsters_a_world * answer.all_worlds), &server});
  }
  if (holder) return *holder;
  return beside ? find(*beside) : *lightest.second;
}

Address Fleet::create(const CreateWorld& request, const Guards& guards) const {
  // One that has the name refuses it, or knows a resend.
  const Address chosen = place(request.name, request.from);
  Client(chosen, options_).call(request, guards);
  return chosen;
}

}  // namespace lasthit
