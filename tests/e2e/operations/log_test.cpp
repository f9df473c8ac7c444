// A log that nobody reads.
#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/http.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("with standard error a full pipe, the server serves on, counts lines and stops") {
  const TempFolder folder;
  const std::string path = folder.path() / "log";
  checked(::mkfifo(path.c_str(), 0600), "mkfifo");
  const Descriptor pipe(checked(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), "open"));
  Process server("/bin/sh",
                 {{"-c", R"(exec "$0" --port 0 --http-port 0 2>"$1")", LASTHIT_SERVER_PATH, path}});

  std::string log;
  REQUIRE(wait_until([&] {
    for (char byte = 0; ::read(pipe.get(), &byte, 1) == 1;) log += byte;
    return contains(log, "listening on") && log.ends_with('\n');
  }));
  const auto port_after = [&](const std::string& lead) {
    const int port = std::stoi(log.substr(log.find(lead) + lead.size()));
    return Endpoint{.port = static_cast<std::uint16_t>(port)};
  };
  while (::write(pipe.get(), "x", 1) == 1) {
  }

  Peer peer(port_after("listening on 127.0.0.1:"));
  CHECK(code_of(peer.exchange(array_of(1'001, request("ping")))) == -32002);
  CHECK(wait_until([&] {
    const HttpReply metrics = http_get(port_after("http://127.0.0.1:"), "/metrics");
    return contains(metrics.body, "\nlasthit_log_dropped_lines_total 1\n");
  }));
  CHECK(code_of(peer.exchange(request("ping"))) == 0);
  server.signal(SIGTERM);
  CHECK(server.wait().exit_code == 0);
}

}  // namespace
}  // namespace lasthit::test
