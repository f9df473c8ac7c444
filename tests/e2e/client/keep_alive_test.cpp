// How each side notices a vanished host. Loopback loses no packets, so these tests read the
// kernel's timers, and judge socket states that they make up.
#include "proto/keep_alive.hpp"

#include <fstream>
#include <lasthit/client.hpp>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

enum class End : uint8 { Server, Client };

/// The time until the next keep-alive probe from one end of the connection to `port`.
std::optional<int64> seconds_until_probe(std::uint16_t port, End end) {
  std::ifstream table("/proc/net/tcp");
  std::string line;
  std::getline(table, line);
  const auto after_colon = [](const std::string& pair) {
    return std::stoll(pair.substr(pair.find(':') + 1), nullptr, 16);
  };
  while (std::getline(table, line)) {
    std::array<std::string, 6> words;
    std::istringstream row(line);
    for (std::string& word : words) row >> word;
    const auto& [slot, local, remote, state, queues, timer] = words;
    if (after_colon(end == End::Server ? local : remote) == port && timer.starts_with("02:")) {
      return after_colon(timer) / ::sysconf(_SC_CLK_TCK);
    }
  }
  return std::nullopt;
}

TEST_CASE("both ends probe an idle connection within a minute") {
  const Server server;
  Client client(server.address().text(), {.timeout = patience});
  client.call(Ping{});
  for (const auto& [end, limit] : {std::pair{End::Client, 15}, std::pair{End::Server, 60}}) {
    std::optional<int64> seconds;
    const End asked = end;
    REQUIRE(wait_until([&] {
      seconds = seconds_until_probe(server.address().port, asked);
      return seconds.has_value();
    }));
    CHECK(seconds <= limit);
  }
}

TEST_CASE("a peer has vanished only after a long silence with unanswered tries") {
  const auto vanished = [](uint32 silent_seconds, uint8 retransmits, uint8 probes) {
    tcp_info state{};
    state.tcpi_last_ack_recv = silent_seconds * 1'000;
    state.tcpi_retransmits = retransmits;
    state.tcpi_probes = probes;
    return client_keep_alive.has_vanished(state);
  };
  CHECK(vanished(35, 7, 0));
  CHECK(vanished(360, 0, 3));
  CHECK_FALSE(vanished(34, 7, 0));
  // A live peer whose window is shut, between two probes and with one on its way.
  CHECK_FALSE(vanished(119, 0, 0));
  CHECK_FALSE(vanished(120, 0, 1));
}

}  // namespace
}  // namespace lasthit::test
