// What a ticket lets its holder do.
#pragma once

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

}  // namespace lasthit
