// A connection's pings, and its end when the server stops, on a fake clock.
#include "server/net/websocket_framing.hpp"
#include "tests/server/fake_peer.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

const std::string ping_frame = "\x89\x00"s;
const std::string going_away_frame = "\x88\x02\x03\xE9";

struct Stopping {
  void stop() {
    server.scheduler.stop([this] { is_done = true; });
  }

  FakeServer server;
  bool is_done = false;
};

TEST_CASE("a silent WebSocket is pinged every 15 s, and a silent line gets nothing") {
  FakeServer server;
  const auto websocket = server.connect(1'024, websocket_framing());
  const auto line = server.connect();
  server.runtime.run_for(14'500ms);
  CHECK(websocket->receive().empty());
  for (int count = 0; count < 10; ++count) {
    server.runtime.run_for(15s);
    CHECK(websocket->receive() == ping_frame);
  }
  CHECK(line->receive().empty());
}

TEST_CASE_FIXTURE(Stopping, "a stop reads a WebSocket's input until its client hangs up") {
  const auto link = server.connect(1'024, websocket_framing());
  stop();
  for (int count = 0; count < 3; ++count) {
    link->send("more input");
    server.runtime.run_for(100ms);
  }
  CHECK(link->receive() == going_away_frame);
  CHECK_FALSE(link->is_closed());
  CHECK_FALSE(is_done);
  link->half_close();
  server.runtime.run_for({});
  CHECK(is_done);
}

TEST_CASE_FIXTURE(Stopping, "a stop lets a slow reader have its replies, for two seconds") {
  const auto slow = server.connect(16);
  const auto stalled = server.connect(16);
  for (const auto& link : {slow, stalled})
    link->send(R"({"jsonrpc":"2.0","id":1,"method":"info"})"
               "\n");
  server.runtime.run_for({});
  stop();
  std::string reply;
  REQUIRE(server.runtime.run_until([&] {
    reply += slow->receive();
    return slow->is_at_end();
  }));
  CHECK(is_result(reply));
  CHECK(reply.ends_with("}\n"));
  server.runtime.run_for(2s);
  CHECK(stalled->is_closed());
  CHECK(is_done);
}

TEST_CASE_FIXTURE(Stopping, "an idle line does not hold a stop up") {
  FakePeer idle(server);
  REQUIRE(is_result(idle.call("ping")));
  stop();
  CHECK(is_done);
}

TEST_CASE_FIXTURE(Stopping, "a WebSocket that opens during a stop is told of it") {
  stop();
  CHECK(server.connect(1'024, websocket_framing())->receive() == going_away_frame);
}

}  // namespace
}  // namespace lasthit::test
