#include "tests/support/programs.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace lasthit::test {
namespace {

/// `LASTHIT_TEST_SERVER` names another build of the server, such as one with a sanitizer.
std::string server_path() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes its own environment.
  const char* other = std::getenv("LASTHIT_TEST_SERVER");
  return other != nullptr && *other != '\0' ? other : LASTHIT_SERVER_PATH;
}

Launch on_free_port(Launch launch) {
  if (std::ranges::count(launch.arguments, "--port") > 0) return launch;
  launch.arguments.insert(launch.arguments.end(), {"--port", "0"});
  return launch;
}

std::optional<Endpoint> announced_address(const std::string& log) {
  constexpr std::string_view lead = "listening on ";
  const size_t found = log.find(lead);
  if (log.find('\n', found) == std::string::npos) return {};
  const size_t host = found + lead.size();
  const size_t colon = log.find(':', host);
  return Endpoint{log.substr(host, colon - host),
                  static_cast<std::uint16_t>(std::stoi(log.substr(colon + 1)))};
}

Endpoint wait_for_address(Process& server) {
  std::optional<Endpoint> address;
  const bool settled = wait_until([&] {
    address = announced_address(server.err());
    return address || !server.running();
  });
  if (!settled || !address) throw std::runtime_error("the server did not start: " + server.err());
  return *address;
}

}  // namespace

Launch empty_world(const Arguments& more) {
  Arguments arguments{"--monsters", "0", "--tick-rate", "0"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return {.arguments = arguments};
}

Server::Server(Launch launch)
    : process_(server_path(), on_free_port(std::move(launch))),
      address_(wait_for_address(process_)) {}

Server::~Server() {
  if (stopped_) return;
  try {
    const Outcome outcome = stop(SIGTERM);
    CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
  } catch (const std::exception& error) {
    FAIL_CHECK(std::string(error.what()));
  }
}

Outcome Server::stop(int signal) {
  stopped_ = true;
  process_.signal(signal);
  return process_.wait();
}

Outcome run_server(const Launch& launch) { return Process(server_path(), launch).wait(); }

Outcome run_cli(const Endpoint& server, Launch launch) {
  launch.environment["LASTHIT_SERVER"] = server.text();
  return Process(LASTHIT_CLI_PATH, launch).wait();
}

}  // namespace lasthit::test
