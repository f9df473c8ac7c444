// Owns the connections, and shares the thread between them and the clock.
// A connection that uses up its turn joins a queue, from which one is served on each round of the
// event loop. So a quiet client waits for one busy one, not for all.
#pragma once

#include <deque>
#include <lasthit/containers/sparse_array.hpp>

#include "server/listener.hpp"
#include "server/net/ticker.hpp"
#include "server/service/refusal_log.hpp"

namespace lasthit {

class Connection;

class Hub {
 public:
  Hub(asio::io_context& io, Service& service);
  /// Sends each client what its socket will take, and closes it.
  ~Hub();

  /// Past --max-clients, tells the client so and closes.
  void adopt(Socket socket);
  void forget(int32 index);

  /// Notes that a connection's buffers have grown or shrunk.
  void count_buffers(int64 bytes_before, int64 bytes_now);
  /// Past --max-buffers, evicts the connections that hold most.
  void limit_buffers();

  /// Lets a tick that is due go first, and returns when the turn that starts now must end.
  Clock::time_point start_turn();
  void queue_turn(std::shared_ptr<Connection> connection);
  /// Wakes the connection when the disk has next done something.
  void wait_for_disk(std::shared_ptr<Connection> connection);

  Service& service() const { return *service_; }
  /// Every read goes through here, so that an idle connection holds no buffer.
  std::span<char> read_buffer() { return read_buffer_; }

 private:
  void turn_away(Socket socket);
  void serve_queue_soon();
  void disk_progressed();
  void sweep_each_second();
  void sweep();

  asio::io_context* io_;
  Service* service_;
  Ticker ticker_;
  asio::steady_timer sweep_timer_;
  TSparseArray<std::shared_ptr<Connection>> connections_;
  std::deque<std::shared_ptr<Connection>> queue_;
  TArray<std::shared_ptr<Connection>> waiting_for_disk_;
  TArray<char> read_buffer_;
  /// Open until the next sweep, so that their next request does not reset them before they read.
  std::deque<Socket> turned_away_;
  bool has_freed_memory_ = false;
  RefusalLog refusal_log_;
};

}  // namespace lasthit
