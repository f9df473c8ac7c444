// Owns the connections, and shares the thread between them and the clock.
// A connection that uses up its turn joins a queue, from which one is served on each round of the
// event loop. So a quiet client waits for one busy one, not for all.
#pragma once

#include <deque>
#include <lasthit/containers/sparse_array.hpp>

#include "server/net/framing.hpp"
#include "server/net/socket.hpp"
#include "server/net/tick_pacer.hpp"

namespace lasthit {

class Connection;

/// Once it is destroyed, the runtime must run no more jobs.
class Scheduler {
 public:
  Scheduler(Runtime& runtime, Service& service);
  ~Scheduler();

  /// Past --max-clients, tells the client so and closes.
  void adopt(std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
             Rights most = Rights::Write);
  /// Runs no more ticks or requests. Once the journal is synced, clients have two seconds to read
  /// what they are owed. Once they are gone and the store is closed, or the store has got nowhere
  /// for five seconds, it calls `done`.
  void stop(Job done);

  // For connections.

  void forget(int32 index);
  /// Notes that a connection's buffers have grown or shrunk.
  void count_buffers(int64 bytes_before, int64 bytes_now);
  /// Past --max-buffers, evicts the connections that hold most.
  void limit_buffers();
  /// Lets a tick that is due go first. Nothing once the server is stopping.
  std::optional<TimeSlice> start_turn();
  void queue_turn(std::shared_ptr<Connection> connection);
  /// Wakes the connection when the disk has next done something.
  void wait_for_disk(std::shared_ptr<Connection> connection);

  Service& service() const { return *service_; }
  TimePoint now() const { return runtime_->now(); }
  /// Every read goes through here, so that an idle connection holds no buffer.
  std::span<char> read_buffer() { return read_buffer_; }

 private:
  void turn_away(std::unique_ptr<Socket> socket, const Framing& framing, const RpcError& full);
  void send_off(std::unique_ptr<Socket> socket, std::string_view last_bytes);
  void serve_queue_soon();
  bool tick_if_due(TimePoint start);
  void wait_for_tick();
  void each_second();
  void disk_progressed();
  void watch_stop(uint64 activity, int32 idle_seconds);
  void go_on_stopping();
  void close_connections();

  Runtime* runtime_;
  Service* service_;
  std::optional<TickPacer> pacer_;  ///< None on the manual clock.
  TSparseArray<std::shared_ptr<Connection>> connections_;
  std::deque<std::shared_ptr<Connection>> queue_;
  TArray<std::shared_ptr<Connection>> waiting_for_disk_;
  TArray<char> read_buffer_;
  /// Open for up to a second, so that their next request does not reset them before they read.
  std::deque<std::unique_ptr<Socket>> turned_away_;
  bool has_freed_memory_ = false;
  Refusals logged_refusals_;
  log::Throttle refusal_lines_;
  Job stopped_;  ///< Set once it is stopping.
  bool is_winding_down_ = false;
};

}  // namespace lasthit
