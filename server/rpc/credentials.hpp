// What one connection may do, and its place in the limits that go by that.
#pragma once

#include "server/rpc/host.hpp"

namespace lasthit {

class Credentials {
 public:
  /// No token gives more than `most`, but for a ticket. For Read, the caller has asked
  /// Host::admit_guest.
  Credentials(Host& host, Rights most);
  Credentials(const Credentials&) = delete;
  Credentials& operator=(const Credentials&) = delete;
  ~Credentials();

  /// None until it has given a token, if it needs one.
  Rights rights() const { return rights_; }
  /// Null unless those are Ticket.
  LiveTicket* ticket() const { return ticket_.get(); }
  std::optional<Id> player() const {
    return ticket_ ? std::optional(ticket_->stored.player) : std::nullopt;
  }

  /// On the directory's thread. Returns a ticket's world, or else null. Throws RpcError.
  WorldHandle accept(std::optional<std::string_view> token);
  /// Throws RpcError unless it may use this method at all.
  void admit(std::size_t row, const Runtime& clock) const {
    if (rights_ != Rights::Write) admit_for_guest(row, clock);
  }

 private:
  void admit_for_guest(std::size_t row, const Runtime& clock) const;
  void become_guest();

  Host* host_;
  std::shared_ptr<Usage> usage_;
  Rights most_;
  Rights rights_;
  bool is_guest_;
  TicketHandle ticket_;
};

}  // namespace lasthit
