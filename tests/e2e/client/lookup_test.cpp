// The library under a resolver that never answers. The look-ups are still running when the tests
// end, so this program exits only if nothing waits for them.
#include <dlfcn.h>
#include <doctest/doctest.h>
#include <netdb.h>

#include <atomic>
#include <csignal>
#include <lasthit/client/zones.hpp>

#include "tests/support/programs.hpp"

namespace {

std::atomic<bool> silent = false;
std::atomic<int> lookups = 0;

}  // namespace

/// Takes the C library's place. Every name but one stands for loopback.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" int getaddrinfo(const char* name, const char* port, const addrinfo* hints,
                           addrinfo** found) {
  ++lookups;
  if (std::string_view(name) == "absent.test") return EAI_NONAME;
  if (silent) std::this_thread::sleep_for(std::chrono::hours(1));
  const auto real = reinterpret_cast<decltype(&getaddrinfo)>(dlsym(RTLD_NEXT, "getaddrinfo"));
  return real("127.0.0.1", port, hints, found);
}

namespace lasthit::test {
namespace {

constexpr std::chrono::milliseconds short_timeout{200};

struct Named {
  Named() {
    silent = false;
    lookups = 0;
  }
  std::string at(const std::string& host) const {
    return host + ":" + std::to_string(server.address().port);
  }

  Server server;
};

TEST_CASE_FIXTURE(Named, "a name is looked up, and an unknown one is a ConnectionError") {
  CHECK(Client(at("known.test")).call(Step{}).tick == 1);
  CHECK_THROWS_AS(Client(at("absent.test")), ConnectionError);
}

TEST_CASE_FIXTURE(Named, "connecting times out, and retries share one look-up") {
  silent = true;
  for (int tries = 0; tries < 3; ++tries) {
    CHECK_THROWS_AS(Client(at("silent.test"), {.timeout = short_timeout}), TimeoutError);
  }
  REQUIRE(wait_until([] { return lookups > 0; }));
  CHECK(lookups == 1);
  CHECK(Client(server.address().text()).call(Step{}).tick == 1);
}

TEST_CASE_FIXTURE(Named, "zones time out") {
  silent = true;
  Zones zones(at("north.test") + "," + at("south.test"), {.timeout = short_timeout});
  CHECK_THROWS_AS(zones.lowest(), TimeoutError);
}

TEST_CASE_FIXTURE(Named, "a wait keeps its own time-out while the client reconnects") {
  constexpr std::chrono::hours ages{1};
  Client client(at("lost.test"), {.timeout = ages, .writer = "w", .reconnect_for = ages});
  silent = true;
  CHECK(server.stop(SIGTERM).exit_code == 0);
  client.set_timeout(short_timeout);
  CHECK_THROWS_AS(client.call(Ping{}), TimeoutError);
  CHECK_FALSE(client.poll({}));
  CHECK(wait_until([&] { return !client.poll(short_timeout) && lookups == 2; }));
}

TEST_CASE_FIXTURE(Named, "reconnecting gives up") {
  Client client(at("gone.test"), {.writer = "w", .reconnect_for = short_timeout});
  silent = true;
  CHECK(server.stop(SIGTERM).exit_code == 0);
  CHECK_THROWS_AS(client.poll(patience), ConnectionError);
}

TEST_CASE_FIXTURE(Named, "a client that only looks gets its connection back") {
  const TempFolder data;
  Server first(empty_world({"--data-dir", data.path()}));
  const std::string port = std::to_string(first.address().port);
  Client client("back.test:" + port, {.writer = "w", .reconnect_for = patience});
  CHECK(first.stop(SIGTERM).exit_code == 0);
  const Server again(empty_world({"--data-dir", data.path(), "--port", port}));
  CHECK(wait_until([&] { return client.poll({}); }));
}

}  // namespace
}  // namespace lasthit::test
