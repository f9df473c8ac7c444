// The HTTP port's sockets, on a thread of their own. A request's head is gathered within a size
// and a time, and only then read, so slow clients cannot starve the health check.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "server/base/unique_fd.hpp"

namespace lasthit {

class HttpServer {
 public:
  /// Turns a request's head into a whole response.
  using Answer = std::function<std::string(std::string_view)>;
  /// Takes a connection whose response has switched protocols, with what came after its head.
  using HandOver = std::function<void(UniqueFd, std::string)>;

  /// Takes the port, or throws std::runtime_error.
  HttpServer(const std::string& address, std::uint16_t port);
  ~HttpServer();

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Serves until it is destroyed. At `most_clients`, the oldest connection makes room once it has
  /// had a second, and new ones wait until then.
  void start(Answer answer, HandOver hand_over, int most_clients);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
