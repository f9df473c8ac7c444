// Owns one thread's connections, and shares that thread between them and its worlds' clocks.
// A connection that uses up its turn joins a queue, from which one is served on each round of the
// event loop. So a quiet client waits for one busy one, not for all.
#pragma once

#include <deque>
#include <lasthit/containers/sparse_array.hpp>

#include "server/net/framing.hpp"
#include "server/net/socket.hpp"
#include "server/net/tick_queue.hpp"

namespace lasthit {

class Connection;

/// All of a connection, between two threads or before its first.
struct Traveller {
  Socket::Parcel socket;
  std::unique_ptr<Framing> framing;
  std::unique_ptr<Session> session;
  TimePoint opened;
  bool input_ended = false;
};

class Loop {
 public:
  /// `all` has a loop for each worker, this one included.
  Loop(Worker& worker, std::deque<Loop>& all);
  ~Loop();

  void adopt(const std::shared_ptr<Connection>& connection);
  /// Runs no more ticks or requests, and writes every world but the default one.
  void halt();
  /// Clients have two seconds to read what they are owed. Once they are gone, it calls `done`.
  void wind_down(Job done);
  void close_connections();
  void disk_progressed();

  // For connections.

  void forget(int32 index);
  void send(Traveller traveller, const Worker& destination);
  /// Notes that a connection's buffers have grown or shrunk, and how strong a claim to eviction it
  /// has.
  void count_buffers(int64 bytes_before, int64 bytes_now, int64 claim);
  /// Past --max-buffers, evicts the connections that have the strongest claim, on whichever thread.
  void limit_buffers();
  /// Lets the ticks that are due go first. Nothing once the server is stopping.
  std::optional<TimeSlice> start_turn(HostedWorld& world);
  void queue_turn(std::shared_ptr<Connection> connection);
  /// Wakes the connection when the disk has next done something.
  void wait_for_disk(std::shared_ptr<Connection> connection);

  Worker& worker() const { return *worker_; }
  Runtime& runtime() const { return worker_->runtime(); }
  TimePoint now() const { return runtime().now(); }
  /// Every read goes through here, so that an idle connection holds no buffer.
  std::span<char> read_buffer() { return read_buffer_; }

 private:
  void receive(Traveller& traveller);
  void serve_queue_soon();
  void each_second();

  Worker* worker_;
  std::deque<Loop>* all_;
  TickQueue ticks_;
  TSparseArray<std::shared_ptr<Connection>> connections_;
  std::deque<std::shared_ptr<Connection>> queue_;
  TArray<std::shared_ptr<Connection>> waiting_for_disk_;
  TArray<char> read_buffer_;
  std::atomic<int64> strongest_claim_ = 0;  ///< At least that of any of its connections.
  std::atomic<bool> is_asked_to_evict_ = false;
  bool has_freed_memory_ = false;
  Refusals logged_refusals_;
  log::Throttle refusal_lines_;
  Job wound_down_;
};

}  // namespace lasthit
