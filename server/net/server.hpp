// The TCP server. One thread runs the sockets, the clock and the world.
#pragma once

#include <memory>
#include <string>

#include "server/service/service.hpp"

namespace lasthit {

/// Nothing if the text is neither an IP address nor "localhost".
std::optional<bool> is_loopback(const std::string& address);

class Server {
 public:
  /// Takes the port, or throws std::runtime_error. From here on SIGTERM and SIGINT wait for run.
  Server(const std::string& address, uint16 port);
  ~Server();

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Serves until SIGTERM or SIGINT.
  void run(Service& service);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
