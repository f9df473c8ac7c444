#include <doctest/doctest.h>

#include "tests/server/fake_runtime.hpp"
#include "tests/server/session_driver.hpp"
#include "tests/server/store/fake_folder.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

std::string request(int id, const std::string& method, const std::string& params = "{}") {
  return R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"method":")" + method +
         R"(","params":)" + params + "}";
}

std::string stepped(int id, int tick) {
  return R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"result":{"tick":)" +
         std::to_string(tick) + "}}";
}

bool is_error(const std::string& reply, int code) {
  return contains(reply, R"("error":{"code":)" + std::to_string(code));
}

std::string ask(SessionDriver& client, const std::string& message) {
  return client.send(message + "\n");
}

constexpr const char* silent_step = R"({"jsonrpc":"2.0","method":"step"})";

struct InMemory {
  explicit InMemory(std::string token = {})
      : service(runtime, engine, {.tick_rate = 0, .tokens = {MoveTemp(token)}}) {}

  /// Hands a message over without running it.
  void receive(const std::string& message) {
    const std::string padded = message + std::string(64, ' ');
    session.receive(std::string_view(padded).substr(0, message.size()), spent);
  }
  Tick tick() const { return engine.world().tick(); }

  FakeRuntime runtime;
  Engine engine;
  Service service;
  SessionDriver client{runtime, service};
  Session& session = client.session();
  TimeSlice spent{runtime, runtime.now()};
};

TEST_CASE_FIXTURE(InMemory, "a batch gets one array, and its members succeed or fail singly") {
  CHECK(ask(client, "[" + request(1, "step") + ",7," + request(2, "nope") + "," + silent_step +
                        "," + request(3, "step") + "]") ==
        "[" + stepped(1, 1) +
            R"(,{"jsonrpc":"2.0","id":null,"error":{"code":-32600,)"
            R"("message":"a request must be an object","data":{"reason":"not_a_request"}}},)"
            R"({"jsonrpc":"2.0","id":2,"error":{"code":-32601,)"
            R"("message":"no such method: \"nope\"","data":{"reason":"no_such_method"}}},)" +
            stepped(3, 3) + "]\n");
}

TEST_CASE_FIXTURE(InMemory, "a batch that is empty or too long gets one error, and none runs") {
  CHECK(is_error(ask(client, "[]"), -32600));
  CHECK(is_error(ask(client, array_of(1'001, silent_step)), -32002));
  CHECK(tick() == 0);
}

TEST_CASE_FIXTURE(InMemory, "a notification runs and gets no reply, even if it fails") {
  CHECK(ask(client, silent_step).empty());
  CHECK(ask(client, array_of(2, silent_step)).empty());
  CHECK(ask(client, R"({"jsonrpc":"2.0","method":"step","params":{"ticks":0}})").empty());
  CHECK(tick() == 3);
  CHECK(service.default_one()->info().figures.errors == 1);
}

TEST_CASE_FIXTURE(InMemory, "a line that is not JSON costs the session nothing more") {
  CHECK(is_error(ask(client, "{"), -32700));
  CHECK(ask(client, request(1, "step")) == stepped(1, 1) + "\n");
}

TEST_CASE("nothing runs until the token is given, and then only that session is trusted") {
  InMemory game("secret");
  SessionDriver other(game.runtime, game.service);
  for (const char* params : {"{}", R"({"token":"secre"})", R"({"token":7})", R"({"ticks":0})"}) {
    CHECK(is_error(ask(game.client, request(1, "step", params)), -32001));
  }
  CHECK(is_error(ask(game.client, request(1, "nope")), -32001));
  CHECK(!game.session.is_trusted());

  CHECK(ask(game.client, request(2, "step", R"({"token":"secret"})")) == stepped(2, 1) + "\n");
  CHECK(ask(game.client, request(3, "step")) == stepped(3, 2) + "\n");
  CHECK(is_error(ask(other, request(1, "step")), -32001));
}

TEST_CASE_FIXTURE(InMemory, "a batch pauses when its time is up, and others get in between") {
  receive("[" + request(1, "step") + "," + request(2, "step") + "]");
  CHECK(session.run(spent) == Pause::OutOfTime);
  CHECK(client.read().empty());

  SessionDriver other(runtime, service);
  CHECK(ask(other, request(9, "step")) == stepped(9, 2) + "\n");
  CHECK(session.run(spent) == Pause::NeedsMessage);
  CHECK(client.read() == "[" + stepped(1, 1) + "," + stepped(2, 3) + "]\n");
}

TEST_CASE_FIXTURE(InMemory, "a session with 16 MiB unsent runs nothing until its client reads") {
  const std::string id(limits::unsent_bytes / 2, 'x');
  const std::string echo = R"({"jsonrpc":"2.0","method":"step","id":")" + id + R"("})";
  receive(echo);
  CHECK(session.run(spent) == Pause::NeedsMessage);
  receive(echo);
  CHECK(session.run(spent) == Pause::OutboxFull);
  session.mark_sent(session.output().bytes.size() / 2);
  CHECK(session.run(spent) == Pause::NeedsMessage);
}

TEST_CASE_FIXTURE(InMemory, "an ended session drops the rest of its batch, and says why") {
  receive(array_of(2, request(1, "step")));
  REQUIRE(session.run(spent) == Pause::OutOfTime);
  const RpcError reason(Reason::BuffersFull, "too much");
  session.end(&reason);
  CHECK(session.run(spent) == Pause::Ended);
  CHECK(tick() == 1);
  CHECK(client.read() ==
        R"({"jsonrpc":"2.0","id":null,"error":{"code":-32002,"message":"too much",)"
        R"("data":{"reason":"buffers_full"}}})"
        "\n");
}

// The durability gate.

struct Durable {
  explicit Durable(Fsync fsync = Fsync::Always)
      : store((log::start("off"), runtime), folder, engine, {fsync},
              [this](bool /*is_new*/) { engine.generate(3, 1); }) {}

  /// The tick at which a server would start on these files.
  static Tick tick_in(const Image& image) {
    FakeRuntime restarted;
    FakeFolder files(image);
    Engine recovered;
    const Store opened(restarted, files, recovered, {}, [](bool /*is_new*/) {});
    return recovered.world().tick();
  }
  Gate gate() { return client.session().output().gate; }

  FakeRuntime runtime;
  FakeFolder folder;
  Engine engine;
  Store store;
  Service service{runtime, engine, {.tick_rate = 0}, &store};
  SessionDriver client{runtime, service};
};

TEST_CASE("with a sync each second, a reply waits for the journal's write alone") {
  Durable game(Fsync::Second);
  Session& session = game.client.session();
  const std::string message = request(1, "step") + std::string(64, ' ');
  TimeSlice slice(game.runtime, TimePoint::max());
  session.receive(std::string_view(message).substr(0, message.size() - 64), slice);
  session.run(slice);
  CHECK(game.gate() == Gate::Waiting);
  CHECK(session.output().bytes.empty());

  game.service.default_one()->write_journal();
  CHECK(session.output().bytes == stepped(1, 1) + "\n");
  CHECK(Durable::tick_in(game.folder.image()) == 1);
}

TEST_CASE_FIXTURE(Durable, "with --fsync always, a reply leaves only when no power cut undoes it") {
  CHECK(ask(client, request(1, "step")).empty());
  CHECK(gate() == Gate::Waiting);
  REQUIRE(runtime.run_until([&] { return gate() == Gate::Open; }));
  for (const Image& image : folder.crash_now().power_cuts) CHECK(tick_in(image) == 1);
  CHECK(client.read() == stepped(1, 1) + "\n");
}

TEST_CASE_FIXTURE(Durable, "a read, an error and a notice wait for another session's write") {
  SessionDriver reader(runtime, service);
  SessionDriver refused(runtime, service);
  SessionDriver subscriber(runtime, service);
  REQUIRE(!ask(subscriber, request(1, "subscribe", R"({"deaths":true})")).empty());
  ask(client, request(1, "spawn", R"({"monsters":[{"id":9,"max_hp":1}]})"));
  ask(client, request(2, "damage", R"({"id":1,"amount":1e10})"));
  ask(client, silent_step);

  CHECK(ask(reader, request(1, "get", R"({"ids":[1]})")).empty());
  CHECK(ask(refused, request(1, "spawn", R"({"monsters":[{"id":9,"max_hp":1}]})")).empty());
  CHECK(subscriber.read().empty());
  runtime.run_for(1s);
  CHECK(contains(reader.read(), R"("missing":[1])"));
  CHECK(is_error(refused.read(), -32003));
  CHECK(contains(subscriber.read(), R"("method":"deaths")"));
}

TEST_CASE_FIXTURE(Durable, "a sync lets out only the replies whose writes it covers") {
  ask(client, request(1, "step"));
  REQUIRE(runtime.run_until([&] { return store.journal().is_syncing(); }));
  ask(client, request(2, "step"));
  REQUIRE(runtime.run_until([&] { return gate() == Gate::Open; }));
  CHECK(client.read() == stepped(1, 1) + "\n");
  runtime.run_for(1s);
  CHECK(client.read() == stepped(2, 2) + "\n");
}

TEST_CASE("a failed write or sync shuts the gate, and ping tells only of what is safe") {
  for (const char* operation : {"write", "sync"}) {
    Durable game;
    game.folder.inject({.at = 0, .only = operation});
    CHECK(ask(game.client, request(1, "step")).empty());
    game.runtime.run_for(1s);
    CHECK(game.gate() == Gate::Shut);
    CHECK(game.client.read().empty());

    SessionDriver later(game.runtime, game.service);
    CHECK(contains(ask(later, request(1, "ping")), R"("tick":0)"));
    CHECK(contains(ask(later, request(2, "info")), R"("storage":"failed")"));
    CHECK(is_error(ask(later, request(3, "lowest")), -32005));
  }
}

TEST_CASE_FIXTURE(Durable, "a save holds up its own session until the snapshot is on disk") {
  CHECK(ask(client, request(1, "save") + "\n" + request(2, "step")).empty());
  TimeSlice slice(runtime, TimePoint::max());
  CHECK(client.session().run(slice) == Pause::OnErrand);
  runtime.run_for({});
  SessionDriver other(runtime, service);
  ask(other, silent_step);
  CHECK(engine.world().tick() == 1);

  runtime.run_for(1s);
  std::string replies = client.send("");
  runtime.run_for(1s);
  replies += client.read();
  CHECK(replies == R"({"jsonrpc":"2.0","id":1,"result":{"tick":1,"saved_tick":0}})"
                   "\n" +
                       stepped(2, 2) + "\n");
  CHECK(folder.image().contains("snapshot-0000000002.bin"));
}

TEST_CASE_FIXTURE(Durable, "a save that fails is refused, and the session goes on") {
  folder.inject({.at = 0, .only = "snapshot"});
  ask(client, request(1, "save"));
  runtime.run_for(1s);
  CHECK(is_error(client.send(""), -32005));
  ask(client, request(2, "step"));
  runtime.run_for(1s);
  CHECK(client.read() == stepped(2, 1) + "\n");
}

}  // namespace
}  // namespace lasthit::test
