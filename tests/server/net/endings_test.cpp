// What is still done, and still told, when a connection or the server ends.
#include "tests/server/fake_peer.hpp"
#include "tests/server/store/fake_folder.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("a subscriber that never reads is evicted without a word, and its views go") {
  FakeServer server({.service = {.tick_rate = 0, .max_buffers_mib = 1}});
  server.engine.generate(10'000, 1);
  const auto link = server.connect(16);
  for (int made = 0; made < 3; ++made)
    link->send(
        R"({"jsonrpc":"2.0","id":1,"method":"subscribe","params":{"count":10000,"delta":true}})"
        "\n");
  REQUIRE(server.runtime.run_until([&] { return link->is_closed(); }));
  CHECK(link->was_closed_unread());
  CHECK(server.service.metrics().subscriptions == 0);
  CHECK(server.service.usage()->buffer_bytes == 0);
}

TEST_CASE("views count against the limit on buffers, even if their reader keeps up") {
  FakeServer server({.service = {.tick_rate = 0, .max_buffers_mib = 1}});
  server.engine.generate(10'000, 1);
  FakePeer peer(server);
  int made = 0;
  while (made < 10 &&
         is_result(peer.call("subscribe", R"({"count":10000,"delta":true,"fields":[]})")))
    ++made;
  CHECK((made >= 2 && made < 10));
}

TEST_CASE("a tick that waits for its sync is still told during a stop, and is in the snapshot") {
  FakeFolder folder;
  FakeServer server({}, &folder);
  FakePeer peer(server);
  peer.call("ping");
  server.runtime.background_delay = [] { return std::chrono::milliseconds(20); };
  peer.send("step");
  REQUIRE(server.runtime.run_until([&] { return server.engine.now() == 1; }));
  REQUIRE(peer.received().empty());
  REQUIRE(server.stop());
  CHECK(contains(peer.received(), R"("tick":1)"));
  CHECK(server.store->saved_tick() == 1);
}

TEST_CASE("a world that was given up while it was being made does not come back after a drop") {
  FakeServer server;
  FakePeer first(server);
  server.runtime.background_delay = [] { return std::chrono::seconds(5); };
  first.send("worlds.create", R"({"name":"a"})");
  server.runtime.run_for(std::chrono::seconds(1));
  first.link().reset();
  server.runtime.background_delay = [] { return std::chrono::milliseconds(1); };
  FakePeer second(server);
  second.call("worlds.create", R"({"name":"a"})");
  REQUIRE(is_result(second.call("worlds.drop", R"({"name":"a"})")));
  server.runtime.run_for(std::chrono::seconds(20));
  CHECK(is_error(second.call("use", R"({"world":"a"})"), -32003));
}

TEST_CASE("requests that have been read still run after their connection is reset") {
  FakeServer server;
  FakePeer peer(server);
  server.runtime.reading_takes = std::chrono::milliseconds(4);
  for (int sent = 0; sent < 20; ++sent) peer.send("step");
  REQUIRE(server.runtime.run_until([&] { return server.engine.now() > 0; }));
  REQUIRE(server.engine.now() < 20);
  peer.link().reset();
  REQUIRE(server.runtime.run_until([&] { return peer.link().is_closed(); }));
  CHECK(server.engine.now() == 20);
}

}  // namespace
}  // namespace lasthit::test
