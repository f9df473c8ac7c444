// A LineSocket that, for a client with a writer name, outlives its connection: it connects again
// and resends what has not been answered.
#pragma once

#include <deque>
#include <lasthit/client.hpp>

#include "client/line_socket.hpp"

namespace lasthit {

/// Never overflows the clock.
Deadline deadline_in(std::chrono::milliseconds time);

/// The same options, with `token` filled in from wherever they say it is.
/// Throws std::invalid_argument if that, or the writer's name, is not UTF-8.
ClientOptions with_token(ClientOptions options);

/// A greeting leads each connection, but the first only if there is a token to give. Its answer
/// ends an outage. Where a method has no comment, LineSocket's holds.
class Link {
 public:
  Link(Address address, const ClientOptions& options, Deadline deadline);

  /// Ids rise, from 1.
  void send(uint64 id, std::string_view line);
  /// This request, and so every earlier one, needs no resending.
  void answered(uint64 id);

  bool has_unsent() const { return !socket_ || socket_->has_unsent(); }
  std::optional<std::string_view> take_line();
  bool wait(Deadline deadline);
  bool poll();
  /// For good: a server that refused these lines would refuse them again.
  [[noreturn]] void fail(const std::string& why);

 private:
  struct Sent {
    uint64 id;
    std::string line;
  };

  void greet();
  bool move_bytes(Deadline deadline, auto move);
  /// False at the deadline. The next call takes up an attempt where this one left it.
  bool try_reconnect(Deadline deadline);
  void lose(const std::string& why);

  Address address_;
  ClientOptions options_;
  std::optional<LineSocket> socket_;
  std::deque<Sent> unanswered_;
  std::optional<Deadline> give_up_at_;  ///< Set during an outage.
  Deadline next_attempt_;
  std::optional<std::string> failure_;
};

}  // namespace lasthit
