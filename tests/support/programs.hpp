// The project's real programs, as child processes.
#pragma once

#include "tests/support/process.hpp"
#include "tests/support/socket.hpp"

namespace lasthit::test {

/// Flags for a world without monsters on the manual clock, followed by `more`.
Launch empty_world(const Arguments& more = {});

/// A `lasthit-server` on a free port, unless `--port` names one, ready for requests.
class Server {
 public:
  explicit Server(Launch launch = empty_world());
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  /// Unless the test has called `stop`, checks that SIGTERM gives exit code 0. So a crash or a
  /// sanitizer's report fails the test.
  ~Server();

  const Endpoint& address() const { return address_; }
  Process& process() { return process_; }
  Outcome stop(int signal);

 private:
  Process process_;
  Endpoint address_;
  bool stopped_ = false;
};

/// Runs `lasthit-server` to its end, with exactly these arguments.
Outcome run_server(const Launch& launch);
/// Runs `lasthit` to its end, with `LASTHIT_SERVER` naming `server`.
Outcome run_cli(const Endpoint& server, Launch launch);

}  // namespace lasthit::test
