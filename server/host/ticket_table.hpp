// The tickets that are in force.
#pragma once

#include <set>

#include "server/rpc/tickets.hpp"

namespace lasthit {

std::string hash_of_token(std::string_view token);

/// It belongs to the directory's thread.
class TicketTable {
 public:
  int32 size() const { return static_cast<int32>(by_hash_.size()); }
  /// Null if there is none.
  TicketHandle find(std::string_view token) const;
  /// With no player, all of that world's.
  TArray<std::string> hashes_of(uint64 world, std::optional<Id> player) const;
  TArray<std::string> hashes_expired_at(int64 unix_ms) const;
  /// As they are now, for a snapshot.
  RecordSource records() const;

  void add(PlayerTicket ticket);
  /// Returns its world's number.
  uint64 end(const std::string& hash);

 private:
  std::map<std::string, TicketHandle> by_hash_;
  std::set<std::tuple<uint64, Id, std::string>> by_holder_;
  std::set<std::pair<int64, std::string>> by_expiry_;
};

}  // namespace lasthit
