// The real Runtime, and the TCP port. One thread runs the sockets, the clock and the world.
#pragma once

#include <memory>

#include "server/base/unique_fd.hpp"
#include "server/net/socket.hpp"

namespace lasthit {

class AsioRuntime final : public Runtime {
 public:
  /// Takes the port, or throws std::runtime_error. From here on the signals that stop the server
  /// wait for run.
  AsioRuntime(const std::string& address, uint16 port);
  ~AsioRuntime() override;

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Runs jobs, and hands over each new connection, until quit. The first SIGTERM, SIGINT or SIGHUP
  /// calls `stop`.
  void run(const std::function<void(std::unique_ptr<Socket>)>& adopt, const Job& stop);
  void quit();
  /// Takes over a connection that the HTTP port has accepted. Null if that fails.
  std::unique_ptr<Socket> socket_of(UniqueFd descriptor);

  TimePoint now() const override { return std::chrono::steady_clock::now(); }
  uint64 random() override;
  /// Any thread may call it.
  void post(Job job) override;
  void call_at(TimePoint time, Job job) override;
  void in_background(Job job, JobDone done) override;
  ByteSource freeze(const ByteSource& source) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
