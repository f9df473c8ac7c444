// Runs a service: a loop for each of its threads, new connections, and the stop. It is called on
// the first thread.
#pragma once

#include "server/net/loop.hpp"

namespace lasthit {

/// No other thread may run yet when it is made, and no runtime may run a job once it is destroyed.
class Scheduler {
 public:
  explicit Scheduler(Service& service);

  /// Past --max-clients, tells the client so and closes.
  void adopt(std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
             Rights most = Rights::Write);
  /// Runs no more ticks or requests. Once the journal is synced, clients have two seconds to read
  /// what they are owed. Once they are gone and the store is closed, or the store has got nowhere
  /// for five seconds, it calls `done`.
  void stop(Job done);

 private:
  Runtime& runtime() const { return loops_[0].runtime(); }
  void turn_away(std::unique_ptr<Socket> socket, const Framing& framing, const RpcError& full);
  void send_off(std::unique_ptr<Socket> socket, std::string_view last_bytes);
  void each_second();
  /// Runs step(loop, done) on each loop's thread, and `then` here once each has called its `done`.
  void on_every_loop(const std::function<void(Loop&, Job)>& step, const Job& then);
  void close_store();
  void watch_stop(uint64 activity, int32 idle_seconds);
  void go_on_stopping();

  Service* service_;
  std::deque<Loop> loops_;
  /// Open for up to a second, so that their next request does not reset them before they read.
  std::deque<std::unique_ptr<Socket>> turned_away_;
  Job stopped_;  ///< Set once it is stopping.
  enum class Stage : uint8 { Running, Syncing, WindingDown, Saving } stage_ = Stage::Running;
};

}  // namespace lasthit
