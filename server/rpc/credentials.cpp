#include "server/rpc/credentials.hpp"

namespace lasthit {

Credentials::Credentials(Host& host, Rights most)
    : host_(&host),
      usage_(host.usage()),
      most_(most),
      rights_(host.settings().tokens.is_required() ? Rights::None : most),
      is_guest_(most == Rights::Read) {
  ++usage_->connections;
  if (is_guest_) ++usage_->guests;
}

Credentials::~Credentials() {
  --usage_->connections;
  if (is_guest_) --usage_->guests;
  if (ticket_) --ticket_->connections;
}

WorldHandle Credentials::accept(std::optional<std::string_view> token) {
  if (!token)
    throw RpcError(Reason::TokenMissing, "this server needs a token, as a string in params",
                   {{"token"}});
  auto [given, ticket, world] = host_->grant_for(*token);
  if (given == Rights::None) throw RpcError(Reason::TokenWrong, "the token is wrong", {{"token"}});
  if (!ticket) {
    if (given == Rights::Read) become_guest();
    rights_ = std::min(given, most_);
    return nullptr;
  }
  if (ticket->connections >= limits::ticket_connections)
    throw RpcError(Reason::TooManyConnections, "the ticket has 8 connections already",
                   {.limit = limits::ticket_connections});
  become_guest();
  ++ticket->connections;
  ticket_ = MoveTemp(ticket);
  rights_ = Rights::Ticket;
  return world;
}

void Credentials::become_guest() {
  if (is_guest_) return;
  if (const Refusal full = host_->admit_guest()) throw RpcError(*full);
  is_guest_ = true;
  ++usage_->guests;
}

void Credentials::admit_for_guest(std::size_t row, const Runtime& clock) const {
  // Its connections close within a second.
  if (ticket_ && ticket_->stored.expires < clock.unix_ms())
    throw RpcError(Reason::TicketEnded, "this connection's ticket has ended");
  if (ticket_) return ticket_->admit_method(row, clock.now());
  if (!needs_write_rights(row)) return;
  throw RpcError(Reason::ReadOnly,
                 "this connection may only read; " + std::string(methods[row].name) +
                     " needs the main token, and over WebSocket also --http-writes");
}

}  // namespace lasthit
