// Owns the connections, and shares the thread between them and the clock.
// A connection that uses up its turn joins a queue, from which one is served on each round of the
// event loop. So a quiet client waits for one busy one, not for all.
#pragma once

#include <asio/ip/tcp.hpp>
#include <deque>
#include <lasthit/containers/sparse_array.hpp>

#include "server/net/ticker.hpp"

namespace lasthit {

class Connection;

using Socket = asio::ip::tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

class Hub {
 public:
  Hub(asio::io_context& io, Service& service);
  /// Sends each client what its socket will take, and closes it.
  ~Hub();

  void adopt(Socket socket);
  void forget(int32 index) { connections_.RemoveAt(index); }

  /// Lets a tick that is due go first, and returns when the turn that starts now must end.
  Clock::time_point start_turn();
  void queue_turn(std::shared_ptr<Connection> connection);
  /// Wakes the connection when the disk has next done something.
  void wait_for_disk(std::shared_ptr<Connection> connection);

  Service& service() const { return *service_; }
  /// Every read goes through here, so that an idle connection holds no buffer.
  std::span<char> read_buffer() { return read_buffer_; }

 private:
  void serve_queue_soon();
  void disk_progressed();
  void sweep_each_second();

  asio::io_context* io_;
  Service* service_;
  Ticker ticker_;
  asio::steady_timer sweep_timer_;
  TSparseArray<std::shared_ptr<Connection>> connections_;
  std::deque<std::shared_ptr<Connection>> queue_;
  TArray<std::shared_ptr<Connection>> waiting_for_disk_;
  TArray<char> read_buffer_;
};

}  // namespace lasthit
