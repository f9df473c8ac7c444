// The TCP server. One thread runs the sockets, the clock and the world.
#pragma once

#include <memory>
#include <string>

#include "server/service/service.hpp"

namespace lasthit {

class Server {
 public:
  /// Takes the port, or throws std::runtime_error. From here on the signals that stop it wait for
  /// run.
  Server(const std::string& address, uint16 port);
  ~Server();

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Runs a job between two turns. Any thread may call it.
  void post(std::function<void()> job);
  /// Serves until SIGTERM, SIGINT or SIGHUP.
  void run(Service& service);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
