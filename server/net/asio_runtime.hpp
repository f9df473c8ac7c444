// The real Runtime: one event loop, for one thread's sockets, clocks and worlds. The first has the
// TCP port too.
#pragma once

#include <ctime>
#include <memory>

#include "server/base/unique_fd.hpp"
#include "server/net/socket.hpp"

namespace lasthit {

class AsioRuntime final : public Runtime {
 public:
  /// Takes the port, or throws std::runtime_error. From here on the signals that stop the server
  /// wait for run.
  AsioRuntime(const std::string& address, uint16 port);
  /// For another thread.
  AsioRuntime();
  ~AsioRuntime() override;

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Runs jobs, and hands over each new connection, until quit. The first SIGTERM, SIGINT or SIGHUP
  /// calls `stop`.
  void run(const std::function<void(std::unique_ptr<Socket>)>& adopt, const Job& stop);
  /// Runs jobs until quit, for one that has no port.
  void run();
  /// Any thread may call it.
  void quit();
  /// Waits for the background jobs that have begun.
  void end_background();
  /// Takes over a connection from another thread. Null if that fails.
  std::unique_ptr<Socket> socket_of(UniqueFd descriptor);

  TimePoint now() const override { return std::chrono::steady_clock::now(); }
  int64 unix_ms() const override {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  }
  uint64 random() override;
  void post(Job job) override;
  void call_at(TimePoint time, Job job) override;
  void in_background(Job job, JobDone done) override;
  ByteSource freeze(const ByteSource& source) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
