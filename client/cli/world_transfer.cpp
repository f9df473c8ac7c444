#include "client/cli/world_transfer.hpp"

#include <fmt/format.h>

#include <lasthit/proto/limits.hpp>

#include "proto/codec/base64.hpp"

namespace lasthit::cli {
namespace {

/// The server may have a large world to write out, or a long history to play through.
constexpr std::chrono::minutes time_for_a_world{5};

std::optional<WorldSummary> summary_on(Client& client, const std::string& name) {
  const TArray<WorldSummary> found = client.call(ListWorlds{.name = name}).worlds;
  return found.IsEmpty() ? std::nullopt : std::optional(found[0]);
}

FString digest_on(const Address& server, ClientOptions options, const std::string& name) {
  options.world = name;
  return Client(server, options).call(Digest{}).digest;
}

/// If the target surely has no copy, the world goes on where it was.
void copy_locked(Client& source, Client& target, const Address& to, const WorldSummary& world) {
  source.call(LockWorld{world.name});
  const std::string file = download_world(source, world.name);
  ImportWorld request{.name = world.name, .replay = world.replay, .locked = true};
  if (world.replay) request.at = summary_on(source, world.name).value().tick;
  try {
    upload_world(target, request, file);
  } catch (const RpcError& error) {
    if (error.reason() == Reason::WorldExists) throw;
    if (!world.locked) source.call(LockWorld{world.name, true});
    throw MoveRefused(fmt::format("{} has refused the world '{}', which stays where it was: {}",
                                  to_string(to), world.name, error.what()));
  }
}

}  // namespace

TArray<WorldSummary> worlds_on(const Address& server, const ClientOptions& options) {
  Client client(server, options);
  TArray<WorldSummary> worlds;
  ListWorlds request;
  for (TArray<WorldSummary> page; !(page = client.call(request).worlds).IsEmpty();
       request.after = page.Last().name)
    worlds.Append(page);
  return worlds;
}

std::string download_world(Client& client, const std::string& name) {
  client.set_timeout(time_for_a_world);
  std::string file;
  for (int64 size = 1; std::ssize(file) < size;) {
    const ExportWorldResult page = client.call(ExportWorld{name, std::ssize(file)});
    const std::optional<std::string> bytes = from_base64(page.bytes);
    if (!bytes || bytes->empty())
      throw ConnectionError("the server has sent a page that is not Base64");
    file += *bytes;
    size = page.size;
  }
  return file;
}

void upload_world(Client& client, ImportWorld request, std::string_view file) {
  client.set_timeout(time_for_a_world);
  request.size = std::ssize(file);
  do {
    request.bytes =
        to_base64(file.substr(static_cast<std::size_t>(request.offset), limits::page_bytes));
    request.offset = client.call(request).received;
  } while (request.offset < request.size);
}

void move_world(const std::string& name, const Address& from, const Address& to,
                const ClientOptions& options) {
  Client source(from, options);
  Client target(to, options);
  if (source.call(Ping{}).epoch == target.call(Ping{}).epoch)
    throw std::runtime_error("the world is on that server already");
  const std::optional<WorldSummary> old = summary_on(source, name);
  const std::optional<WorldSummary> copy = summary_on(target, name);
  if (!old && !copy)
    throw RpcError(Reason::NoSuchWorld, "neither server has a world '" + name + "'");
  if (old && copy &&
      !(old->locked && copy->locked &&
        digest_on(from, options, name) == digest_on(to, options, name)))
    throw RpcError(Reason::WorldExists,
                   to_string(to) + " has another world named '" + name + "', so it stays");
  try {
    if (old && !copy) copy_locked(source, target, to, *old);
    if (old) source.call(DropWorld{name});
    target.call(LockWorld{name, true});
  } catch (const MoveRefused&) {
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{0}; the move has stopped, and the world is whole, but may be locked. To "
                    "finish, run: lasthit world move {1} "
                    "--server {2} --to {3}",
                    error.what(), name, to_string(from), to_string(to)));
  }
}

}  // namespace lasthit::cli
