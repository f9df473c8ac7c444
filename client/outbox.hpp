// The requests that have no answer yet, oldest first, kept so that they can be sent again.
//
// The server keeps the results of a writer's newest writes only. So no more than that many are
// sent ahead of their answers, and whatever follows them waits here, in order.
#pragma once

#include <chrono>
#include <deque>
#include <lasthit/containers/core.hpp>
#include <optional>
#include <string>

namespace lasthit {

struct Outgoing {
  uint64 id = 0;
  bool is_write = false;
  bool is_about_worlds = false;
  std::optional<uint64> number;  ///< That of its `once`, if the client chose it.
  std::string line;
  std::optional<std::chrono::system_clock::time_point> first_sent;
  bool was_resent = false;
};

class Outbox {
 public:
  /// Ids rise.
  void add(Outgoing request) { requests_.push_back(std::move(request)); }
  /// The next request that may be sent, which then counts as sent, or null.
  const Outgoing* send_next();
  bool has_unsent() const { return sent_ < requests_.size(); }
  /// Removes the request that this reply is for. Replies come in order.
  std::optional<Outgoing> take_answered(uint64 id);

  /// For a new connection, on which nothing has been sent.
  void rewind();
  /// Drops a request, between rewind() and the next send.
  void withdraw(uint64 id);
  /// When the oldest write that may have reached a server was first sent.
  std::optional<std::chrono::system_clock::time_point> in_doubt_since() const;

 private:
  std::deque<Outgoing> requests_;
  std::size_t sent_ = 0;  ///< So many at the front are on this connection.
  int32 writes_sent_ = 0;
};

}  // namespace lasthit
