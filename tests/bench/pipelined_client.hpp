// The real server as a child process, and a connection that feeds it requests encoded beforehand,
// so that the client's own work stays out of the figures.
#pragma once

#include <csignal>

#include "tests/bench/suite.hpp"
#include "tests/support/programs.hpp"

namespace lasthit::bench {

inline std::string request_line(const std::string& method, const std::string& params = "{}") {
  return R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":)" + params + "}\n";
}

/// Request lines that are sent in one piece.
struct Volley {
  std::string bytes;
  int requests = 0;

  void add(const std::string& line) {
    bytes += line;
    ++requests;
  }
};

class PipelinedClient {
 public:
  explicit PipelinedClient(const test::Endpoint& address) : socket_(address) {}

  /// Sends a volley and only then reads the replies to the one before, so the server never waits.
  void send(const Volley& volley) {
    socket_.send(volley.bytes);
    drain();
    unanswered_ = volley.requests;
  }

  void drain() {
    for (; unanswered_ > 0; --unanswered_) read_result();
  }

  std::string ask(const std::string& method, const std::string& params = "{}") {
    drain();
    socket_.send(request_line(method, params));
    return read_result();
  }

 private:
  std::string read_result() {
    std::string line = socket_.read_line();
    if (line.find(R"("result":)") == std::string::npos) throw std::runtime_error(line);
    return line;
  }

  test::Socket socket_;
  int unanswered_ = 0;
};

/// A server with one connection. At the end of the scope it is killed, and so saves nothing.
struct ConnectedServer {
  explicit ConnectedServer(const test::Arguments& arguments)
      : server({.arguments = arguments}), client(server.address()) {}
  ConnectedServer(const ConnectedServer&) = delete;
  ConnectedServer& operator=(const ConnectedServer&) = delete;
  ~ConnectedServer() { server.stop(SIGKILL); }

  test::Server server;
  PipelinedClient client;
};

/// The number that follows a key in a reply.
inline double number_in(const std::string& reply, const std::string& key) {
  const std::string lead = '"' + key + "\":";
  const size_t found = reply.find(lead);
  if (found == std::string::npos) throw std::runtime_error("no " + key + " in " + reply);
  return std::stod(reply.substr(found + lead.size()));
}

}  // namespace lasthit::bench
