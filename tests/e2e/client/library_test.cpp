// The C++ client, against the real server and against mocks that misbehave.
#include <doctest/doctest.h>

#include <csignal>
#include <lasthit/client.hpp>

#include "tests/support/programs.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

struct Typed {
  Server server;
  Client client{server.address().text(), {.timeout = patience}};
};

/// A client whose server says only what the test makes it say.
struct Mocked {
  Client connect(std::chrono::milliseconds timeout) {
    listener.listen();
    return Client(listener.address().text(), {.timeout = timeout});
  }

  Listener listener;
};

constexpr std::chrono::milliseconds short_timeout{300};

/// Reads a request, and answers it with `tick` alone.
void answer(Socket& mock, int tick) {
  const std::string line = mock.read_line();
  const int id = std::stoi(line.substr(line.find("\"id\":") + 5));
  mock.send_line(R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"result":{"tick":)" +
                 std::to_string(tick) + "}}");
}

TEST_CASE_FIXTURE(Typed, "all eight fields of a monster survive the round trip") {
  const NewMonster sent{.id = limits::id,
                        .kind = "Drache \"龍\"\n",
                        .hp = limits::hp - 1,
                        .max_hp = limits::hp,
                        .team = 65'535,
                        .pos = {0.1F, -1e9F, 3},
                        .flags = {"Elite", "Flying"},
                        .respawn_ticks = 7};
  CHECK(client.call(Spawn{{sent}}).ids == TArray<Id>{limits::id});
  const GetResult got = client.call(Get{{limits::id, 4}});
  CHECK(got.missing == TArray<Id>{4});
  REQUIRE(got.monsters.Num() == 1);
  const Monster& monster = got.monsters[0];
  CHECK(monster.id == limits::id);
  CHECK(std::string(monster.kind) == std::string(sent.kind));
  CHECK(monster.hp == limits::hp - 1);
  CHECK(monster.max_hp == sent.max_hp);
  CHECK(monster.team == sent.team);
  CHECK(monster.pos == sent.pos);
  CHECK(monster.flags == sent.flags);
  CHECK(monster.respawn_ticks == sent.respawn_ticks);
}

TEST_CASE_FIXTURE(Typed, "each method has a typed call") {
  client.call(Spawn{{{.max_hp = 50}, {.max_hp = 5, .respawn_ticks = 9}, {.max_hp = 20}}});
  const DamageResult damage = client.call(Damage{.hits = {{1, 40}, {2, 9, 7}}, .detail = true});
  CHECK(damage.dealt == 45);
  CHECK(damage.killed == TArray<Id>{2});
  CHECK(damage.targets == TArray<Target>{{1, 10, 50, 40}, {2, 0, 5, 5}});
  CHECK(client.call(Heal{.hits = {{1, 3}}}).healed == 3);
  CHECK(client.call(Cast{.query = {1}, .damage = 2}).targets ==
        TArray<CastTarget>{{{1, 11, 50, 2}}});
  CHECK(client.call(Cast{.query = {9}, .heal = 1}).healed == 1);
  CHECK(client.call(Lowest{}).monsters == TArray<ViewRow>{{{1, 12, 50}}, {{3, 20, 20}}});
  CHECK(client.call(LowestFull{{1}}).monsters.Num() == 1);
  CHECK(client.call(Heap{}).heap == TArray<Row>{{3, 20, 20}, {1, 12, 50}});
  CHECK(client.call(List{.after = 1, .waiting = true}).monsters.Num() == 2);
  CHECK(client.call(Despawn{{3}}).removed == 1);
  CHECK(client.call(Step{4}).tick == 4);
  const InfoResult info = client.call(Info{});
  CHECK(info.waiting == 1);
  CHECK(info.epoch == client.call(Ping{}).epoch);
  CHECK(client.call_json("step", R"({"ticks":2})") == R"({"tick":6})");
}

TEST_CASE_FIXTURE(Typed, "a refusal carries the server's code and message, and ends nothing") {
  try {
    client.call(Damage{.hits = {{1, -5}}});
    FAIL("a negative amount was accepted");
  } catch (const RpcError& error) {
    CHECK(error.code() == ErrorCode::BadParameter);
    CHECK(contains(error.what(), "hits[0]"));
    CHECK(error.reason() == Reason::OutOfRange);
    CHECK(error.limit() == 0);
  }
  CHECK(client.call(Step{}).tick == 1);
}

TEST_CASE_FIXTURE(Typed, "pipelined requests run in order, and are claimed once in any order") {
  const auto first = client.send(Step{1});
  const auto refused = client.send(Step{0});
  const auto last = client.send(Step{10});
  CHECK(client.receive(last).tick == 11);
  CHECK_THROWS_AS(client.receive(refused), RpcError);
  CHECK(client.receive(first).tick == 1);
  CHECK_THROWS_AS(client.receive(first), std::logic_error);
}

TEST_CASE_FIXTURE(Typed, "a pipeline larger than every buffer between the two does not deadlock") {
  client.call(Spawn{{{.id = limits::id, .max_hp = 1}}});
  Get large;
  large.ids.Init(limits::id, 10'000);
  std::vector<Ticket<GetResult>> tickets;
  tickets.reserve(80);
  while (tickets.size() < 80) tickets.push_back(client.send(large));
  client.flush();
  CHECK(client.receive(tickets.back()).monsters.Num() == 10'000);
}

TEST_CASE_FIXTURE(Typed, "a server that has gone is a ConnectionError") {
  CHECK(server.stop(SIGTERM).exit_code == 0);
  CHECK_THROWS_AS(client.call(Ping{}), ConnectionError);
}

TEST_CASE_FIXTURE(Mocked, "a port that refuses is a ConnectionError") {
  CHECK_THROWS_AS(Client(listener.address().text()), ConnectionError);
}

TEST_CASE_FIXTURE(Mocked, "a call times out, and its late reply is not taken for the next one's") {
  Client client = connect(short_timeout);
  Socket mock = listener.accept();
  CHECK_THROWS_AS(client.call(Step{}), TimeoutError);
  const auto next = client.send(Step{});
  CHECK_THROWS_AS(client.receive(next), TimeoutError);
  answer(mock, 1);
  answer(mock, 2);
  CHECK(client.receive(next).tick == 2);
}

TEST_CASE_FIXTURE(Mocked, "a flush times out when the server does not read") {
  Client client = connect(short_timeout);
  Get large;
  large.ids.Init(limits::id, limits::list_items);
  for (int i = 0; i < 16; ++i) static_cast<void>(client.send(large));
  CHECK_THROWS_AS(client.flush(), TimeoutError);
}

TEST_CASE_FIXTURE(Mocked,
                  "a reply that is cut short, has no id or is not JSON-RPC is a ConnectionError") {
  for (const char* reply :
       {R"({"jsonrpc":"2.0","id":1,"res)", "HTTP/1.1 400 Bad Request\r\n",
        R"({"jsonrpc":"2.0","id":null,"error":{"code":-32002,"message":"full"}})"
        "\n"}) {
    Client client = connect(patience);
    Socket mock = listener.accept();
    mock.send(reply);
    mock.half_close();
    CHECK_THROWS_AS(client.call(Ping{}), ConnectionError);
  }
}

}  // namespace
}  // namespace lasthit::test
