// Clients that misbehave, beside one that does not. How late they make a tick is for the
// benchmarks.
#include <set>

#include "tests/support/data_folder.hpp"
#include "tests/support/http.hpp"

namespace lasthit::test {
namespace {

struct Pressed : Watched {
  using Watched::Watched;
  Pressed() : Watched(Launch{}) {}

  /// The quiet client must be answered in 20 different ticks, with none dropped meanwhile. A stall
  /// of the machine only starts the count again, but a starved clock drops ticks all the time.
  void check_clock_and_quiet_client() {
    std::set<int> ticks;
    int dropped = 0;
    CHECK(wait_until([&] {
      ticks.insert(call("lowest", R"({"count":1})").at("tick").get<int>());
      const int dropped_now = call("info").at("figures").at("dropped_ticks");
      if (std::exchange(dropped, dropped_now) != dropped_now) ticks.clear();
      return ticks.size() == 20;
    }));
    CHECK(http_get(http, "/healthz").status == 200);
  }

  std::vector<Peer> crowd(size_t size) const {
    std::vector<Peer> peers;
    peers.reserve(size);
    while (peers.size() < size) peers.emplace_back(server.address());
    return peers;
  }
};

TEST_CASE("a flood of costly requests, or of bad ones") {
  // A burst of its digests takes many ticks, but a single one fits a tick even under a sanitizer.
  Pressed game({.arguments = {"--monsters", "1000"}});
  for (const std::string line :
       {R"({"jsonrpc":"2.0","method":"digest"})", R"({"jsonrpc":"2.0","method":"x"})"}) {
    std::string burst;
    for (int i = 0; i < 1'000; ++i) burst += line + "\n";
    Peer flooder(game.server.address());
    const std::jthread flood([&](const std::stop_token& stop) {
      // Waiting for a reply now and then bounds what is left to run when the flood stops.
      for (int round = 0; round < 100'000 && !stop.stop_requested(); ++round) {
        flooder.exchange(burst + request("ping"));
      }
    });
    game.check_clock_and_quiet_client();
  }
}

TEST_CASE_FIXTURE(Pressed, "a reader that has stalled, and a client that trickles") {
  Peer stalled(server.address());
  for (int i = 0; i < 60; ++i) stalled.send_line(request("list", R"({"count":10000})"));
  REQUIRE(wait_until([&] { return metric("unread_waits_total") >= 1; }));
  Peer trickler(server.address());
  for (const char byte : request("ping")) {
    trickler.send({&byte, 1});
    call("ping");
  }
  check_clock_and_quiet_client();
  CHECK(code_of(trickler.exchange("")) == 0);
}

TEST_CASE("5,000 idle connections") {
  rlimit limit{};
  checked(::getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
  const size_t size = std::min<size_t>(5'000, limit.rlim_max - 200);
  WARN_MESSAGE(size == 5'000, "the descriptor limit allows fewer");
  // The server inherits a usual soft limit, and must raise it for itself.
  limit.rlim_cur = std::min<rlim_t>(1'024, limit.rlim_max);
  checked(::setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
  Pressed game;
  limit.rlim_cur = size + 200;
  checked(::setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");

  std::vector<Peer> idle = game.crowd(size);
  idle.back().call("ping");
  CHECK(game.metric("connections") == size + 1);
  game.check_clock_and_quiet_client();
}

TEST_CASE("short of descriptors, it turns clients away and keeps enough for the disk and HTTP") {
  const DataFolder data;
  Pressed game({.arguments = {"--data-dir", data.path()}, .limits = {{RLIMIT_NOFILE, 64}}});
  std::vector<Peer> crowd = game.crowd(100);
  check_farewell(crowd.back(), -32002);
  CHECK(game.metric("connections") == game.metric("max_connections"));
  CHECK(game.code("save") == 0);
  game.check_clock_and_quiet_client();
  CHECK(wait_until([&] { return game.server.process().asleep(); }));

  crowd.clear();
  CHECK(wait_until([&] { return game.call("info").at("connections") == 1; }));
  Peer(game.server.address()).call("ping");
}

}  // namespace
}  // namespace lasthit::test
