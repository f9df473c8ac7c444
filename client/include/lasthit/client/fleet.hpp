// Several servers, on one of which each world lives. They know nothing of each other.
#pragma once

#include <lasthit/client.hpp>

namespace lasthit {

/// It keeps no connection. Each call asks the servers afresh, and throws as a Client does.
class Fleet {
 public:
  /// Throws std::invalid_argument for an empty list.
  explicit Fleet(TArray<Address> servers, ClientOptions options = {});
  /// With commas between.
  explicit Fleet(std::string_view servers, const ClientOptions& options = {});

  /// The server that has the world. During a move it prefers a copy that is not locked. If none has
  /// it, that is an RpcError with Reason::NoSuchWorld, or the error of one that could not be asked.
  Address find(const std::string& world) const;
  Client connect(const std::string& world) const;
  /// The server that has the world, or else the one that has `beside`, or else the least loaded.
  /// Every server must answer, since any could have the name already.
  Address place(const std::string& world, const std::optional<std::string>& beside = {}) const;
  /// Makes the world in that place, beside its `from`, and says where.
  Address create(const CreateWorld& request, const Guards& guards = {}) const;

 private:
  ListWorldsResult look_for(const std::string& world, const Address& server) const;

  TArray<Address> servers_;
  ClientOptions options_;
};

}  // namespace lasthit
