// A LineSocket that, for a client with a writer name, outlives its connection: it connects again
// and resends what has not been answered.
#pragma once

#include <exception>
#include <lasthit/client.hpp>

#include "client/line_socket.hpp"
#include "client/outbox.hpp"

namespace lasthit {

/// Never overflows the clock.
Deadline deadline_in(std::chrono::milliseconds time);

/// The same options, with `token` filled in from wherever they say it is.
/// Throws std::invalid_argument if that, or the writer's name, is not UTF-8.
ClientOptions with_token(ClientOptions options);

inline bool has_greeting(const ClientOptions& options) {
  return !options.token.empty() || !options.writer.empty() || !options.world.empty();
}

/// A greeting leads each connection, if there is a token, a writer or a world to give. With a
/// writer, no request follows it until resume(). Where a method has no comment, LineSocket's holds.
class Link {
 public:
  Link(Address address, const ClientOptions& options, Deadline deadline);

  /// `request` needs no line of its own. Ids rise, from 1.
  void send(Outgoing request, std::string_view line);
  /// Returns the request, if it was kept for resending.
  std::optional<Outgoing> answered(uint64 id);
  /// Keeps a request from being resent. Call it before resume().
  void withdraw(uint64 id) { outbox_.withdraw(id); }
  /// Ends an outage, once the greeting has shown that this is the same world.
  void resume(bool knows_writer);

  bool has_unsent() const { return !socket_ || socket_->has_unsent() || outbox_.has_unsent(); }
  std::optional<std::string_view> take_line();
  bool wait(Deadline deadline);
  bool poll();
  /// For good: a server that refused these lines would refuse them again.
  [[noreturn]] void fail(const std::string& why);
  /// Every later wait throws `error` too.
  [[noreturn]] void fail(const std::exception_ptr& error);

 private:
  void greet();
  void send_what_may_go();
  bool move_bytes(Deadline deadline, auto move);
  /// False at the deadline. The next call takes up an attempt where this one left it.
  bool try_reconnect(Deadline deadline);
  void lose(const std::string& why);

  Address address_;
  ClientOptions options_;
  std::optional<LineSocket> socket_;
  Outbox outbox_;
  bool is_resumed_ = false;
  std::optional<Deadline> give_up_at_;  ///< Set during an outage.
  Deadline next_attempt_;
  std::exception_ptr failure_;
};

}  // namespace lasthit
