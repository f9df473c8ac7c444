// The tickets that are in force, and what each lets its holder do.
#pragma once

#include <set>

#include "proto/schema/method_table.hpp"
#include "server/store/catalog.hpp"

namespace lasthit {

/// The connections that have one share it.
class LiveTicket {
 public:
  explicit LiveTicket(PlayerTicket ticket) : stored(MoveTemp(ticket)) {}

  /// These three are for its world's thread. The first two throw RpcError.
  void admit_method(std::size_t row, TimePoint now);
  void admit(RequestPointer request, const FlagNames& known_flags) const;
  FString writer_for(const FString& name) const;

  const PlayerTicket stored;
  std::atomic<bool> has_ended = false;
  std::atomic<int32> connections = 0;

 private:
  TimePoint paid_until_;  ///< Each request moves it on, and it may run a little ahead of the clock.
};
using TicketHandle = std::shared_ptr<LiveTicket>;

/// Equal for parameters of `subscribe` that mean the same. Throws RpcError unless they are those of
/// a view or of data.
std::string subscription_key(const RawJson& params, const FlagNames& known_flags);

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
