// How ticks and connections share the thread, on a fake clock.
#include <deque>

#include "tests/server/fake_peer.hpp"
#include "tests/server/store/fake_folder.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

/// Each tick of this server takes three times its period, and all else very little.
struct Overloaded {
  Overloaded() {
    server.runtime.reading_takes = 1us;
    server.runtime.before_reading = [this] {
      if (std::exchange(paid_tick, tick()) != tick()) server.runtime.spend(50ms);
    };
    server.runtime.run_for(1s);
  }

  Tick tick() const { return server.engine.world().tick(); }

  FakeServer server{{.service = {.tick_rate = 60}}};
  Tick paid_tick = 0;
};

TEST_CASE_FIXTURE(Overloaded, "an overloaded clock answers fifty connections within a few ticks") {
  const Tick before = tick();
  std::deque<FakePeer> peers;
  for (int count = 0; count < 50; ++count) peers.emplace_back(server).send("ping");
  for (FakePeer& peer : peers) CHECK(is_result(peer.read_line()));
  CHECK(tick() <= before + 2);
}

TEST_CASE_FIXTURE(Overloaded, "an overloaded clock lets one client make many round trips a tick") {
  FakePeer peer(server);
  const Tick before = tick();
  for (int count = 0; count < 50; ++count) REQUIRE(is_result(peer.call("ping")));
  CHECK(tick() <= before + 2);
}

TEST_CASE_FIXTURE(Overloaded,
                  "with no clients, an overloaded clock takes nearly all of the thread") {
  const Tick before = tick();
  server.runtime.run_for(5s);
  CHECK(tick() - before >= 95);
  CHECK(server.service.default_one()->info().figures.dropped_ticks > 0);
}

TEST_CASE_FIXTURE(Overloaded, "a flood of requests leaves an overloaded clock most of the thread") {
  FakePeer flooder(server);
  for (int count = 0; count < 2'000; ++count) flooder.send("heap");
  server.runtime.reading_takes = 300us;  // Each of these requests ends with a look at the clock.
  const Tick before = tick();
  server.runtime.run_for(1s);
  CHECK(tick() - before >= 13);
  const auto answered = lines_of(flooder.received()).size();
  CHECK(answered > 300);
  CHECK(answered < 2'000);
}

TEST_CASE("a connection that never gives the token is closed after ten seconds, and no other") {
  FakeServer server({.service = {.tick_rate = 0, .tokens = {"sesame"}}});
  FakePeer trusted(server);
  FakePeer silent(server);
  CHECK(is_result(trusted.call("ping", R"({"token":"sesame"})")));
  server.runtime.run_for(9'900ms);
  CHECK(silent.received().empty());
  server.runtime.run_for(1'200ms);
  CHECK(contains(silent.received(), R"("id":null,"error":{"code":-32001)"));
  CHECK(silent.link().is_at_end());
  CHECK(is_result(trusted.call("ping")));
  CHECK(server.service.default_one()->worker().counters().refusals.bad_tokens() == 1);
}

TEST_CASE("a connection is not charged for a reader that another's long request has swollen") {
  FakeFolder folder;
  FakeServer server({.service = {.tick_rate = 0, .max_buffers_mib = 8}}, &folder);
  FakePeer bulk(server);
  FakePeer saver(server);
  REQUIRE(is_result(
      bulk.call("spawn", R"({"monsters":[{"max_hp":1}])" + std::string(875'000, ' ') + "}")));
  CHECK(is_result(saver.call("save")));
}

TEST_CASE("a world in which nothing happens keeps exact time while nobody is there") {
  FakeServer server({.threads = 2});
  FakePeer peer(server);
  REQUIRE(is_result(peer.call("worlds.create", R"({"name":"a","tick_rate":20})")));
  server.runtime.run_for(std::chrono::milliseconds(10'100));
  const std::string reply = peer.call("use", R"({"world":"a"})");
  CHECK_MESSAGE((contains(reply, R"("tick":202,)") || contains(reply, R"("tick":203,)")), reply);
  CHECK(server.service.directory().find("a")->figures().dropped_ticks == 0);
}

}  // namespace
}  // namespace lasthit::test
