// Lost replies, restarts and changed worlds, through the library and the `lasthit` program.
#include <lasthit/client/streams.hpp>

#include "tests/e2e/client/cli_fixture.hpp"
#include "tests/e2e/client/proxy.hpp"
#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

using Methods = std::vector<std::string>;

constexpr Hp boss_hp = 1'000'000;

/// A stored world on the manual clock, behind a proxy. Monster 1 is a boss, and 2 to 9 have 1 HP.
struct Stored {
  Stored() {
    game().spawn(R"([{"max_hp":1000000}])");
    game().spawn(array_of(8, R"({"max_hp":1})"));
  }

  Connected& game() { return *running; }
  Hp hp_of_boss() { return game().monster(1).at("hp"); }
  void kill(Id id) { game().peer.call("damage", {{"id", id}, {"amount", 1}}); }

  /// Kills the server, and starts it again on the same port, from `backup` if there is one.
  void restart(const DataFolder::Files& backup = {}) {
    crash(game().server);
    if (!backup.empty()) {
      for (const auto& file : data.files()) std::filesystem::remove(data.path() / file.first);
      for (const auto& file : backup) data.write(file.first, file.second);
    }
    running = std::make_unique<Connected>(data.launch({"--port", std::to_string(address.port)}));
  }

  static Client writer_at(const Endpoint& server) {
    return Client(server.text(), {.timeout = patience, .writer = "w", .reconnect_for = patience});
  }
  Client writer() const { return writer_at(proxy.address()); }

  /// Returns once the server has applied the request, and its reply is lost.
  template <typename Request>
  Ticket<typename Request::Result> lose_reply(Client& client, const Request& request) {
    Peer peer(address);
    const auto last_write = [&] { return peer.call("info", {{"writer", "w"}}).at("last_write"); };
    const Json before = last_write();
    proxy.cut_at(std::string(Request::method));
    const auto ticket = client.send(request);
    client.flush();
    REQUIRE(wait_until([&] { return last_write() != before; }));
    return ticket;
  }

  DataFolder data;
  std::unique_ptr<Connected> running = std::make_unique<Connected>(data.launch());
  Endpoint address = running->server.address();
  Proxy proxy{address};
};

Damage hit(Hp amount) { return {.hits = {{1, amount}}, .detail = true}; }
Hp hp_after(const DamageResult& result) { return result.targets.value()[0].hp; }

RpcError refusal_of(auto action) {
  try {
    action();
  } catch (const RpcError& error) {
    return error;
  }
  throw std::logic_error("it was not refused");
}

TEST_CASE_FIXTURE(Stored, "a match with cut connections gives the results of an uncut one") {
  const auto play = [](Stored& world, bool cuts) {
    Client client = world.writer();
    std::string results;
    for (int32 round = 0; round < 30; ++round) {
      if (cuts) world.proxy.cut_at(round % 2 == 0 ? "cast" : "heal");
      const std::string cast = client.call_json(Cast{.query = {2}, .damage = 100 + round});
      const Hp stolen = Json::parse(cast).at("dealt").get<Hp>() / 2;
      results += cast + client.call_json(Heal{.hits = {{1, stolen}}}) + client.call_json(Step{});
    }
    return results + client.call_json(Digest{});
  };
  Stored uncut;
  CHECK(play(*this, true) == play(uncut, false));
  CHECK(proxy.cuts() == 30);
}

TEST_CASE_FIXTURE(Stored, "a pipeline longer than the server's kept results survives a cut") {
  Client client = writer();
  proxy.cut_at("damage");
  std::vector<Ticket<DamageResult>> tickets;
  tickets.reserve(1'500);
  while (tickets.size() < 1'500) tickets.push_back(client.send(hit(1)));
  const auto read = client.send(Get{{1}});
  Hp hp = boss_hp;
  for (const auto& ticket : tickets) REQUIRE(hp_after(client.receive(ticket)) == --hp);
  CHECK(client.receive(read).monsters[0].hp == hp);
  CHECK(proxy.cuts() == 1);
}

TEST_CASE_FIXTURE(Stored, "a resent write that had been refused is still a refusal") {
  Client client = writer();
  proxy.cut_at("spawn");
  const auto refused = client.send(Spawn{{{.id = 1, .max_hp = 5}}});
  const auto applied = client.send(hit(7));
  CHECK(refusal_of([&] { client.receive(refused); }).reason() == Reason::NotApplied);
  CHECK(hp_after(client.receive(applied)) == boss_hp - 7);
}

TEST_CASE_FIXTURE(Stored, "a result too large to keep is lost, which is no refusal") {
  Client client = writer();
  Damage storm = hit(1);
  storm.hits.Init({1, 1}, 50'000);
  CHECK_THROWS_AS(client.receive(lose_reply(client, storm)), ResultLost);
  CHECK(hp_after(client.call(hit(1))) == boss_hp - 50'001);
}

TEST_CASE_FIXTURE(Stored, "failed storage refuses a new write, and leaves a resent one in doubt") {
  Client client = writer();
  const rlimit limit{8192, 8192};
  checked(::prlimit(game().server.process().id(), RLIMIT_FSIZE, &limit, nullptr), "prlimit");
  Spawn horde;
  horde.monsters.Init({.max_hp = 9}, 5'000);
  CHECK_THROWS_AS(client.call(horde), ResultLost);
  CHECK(refusal_of([&] { client.call(hit(1)); }).code() == ErrorCode::StorageFailed);
  crash(game().server);
}

TEST_CASE_FIXTURE(Stored, "after restarts that lost nothing, a resend gets its first result") {
  Client client = writer();
  client.call(Step{5});
  const auto ticket = lose_reply(client, hit(10));
  kill(1);
  restart();
  restart();
  CHECK(hp_after(client.receive(ticket)) == boss_hp - 10);
  CHECK(hp_after(client.call(hit(1))) == boss_hp - 12);
}

TEST_CASE_FIXTURE(Stored, "a client sends nothing to a world that has lost what it saw") {
  const DataFolder::Files backup = data.files();
  Client client = writer();
  SUBCASE("a write, in the same tick") { client.call(hit(10)); }
  SUBCASE("a tick") {
    game().call("step");
    client.call(Ping{});
  }
  SUBCASE("a death") {
    kill(2);
    client.call(Deaths{});
  }
  SUBCASE("its epoch") {
    restart();
    client.call(Ping{});
  }
  restart(backup);
  // The newest start is past all that the client saw, so only an earlier one tells.
  kill(3);
  game().call("step", R"({"ticks":9})");
  restart();
  CHECK_THROWS_AS(client.call(hit(1)), WorldChanged);
  CHECK_THROWS_AS(client.call(Ping{}), WorldChanged);
  CHECK(proxy.methods() == Methods{"info"});
  CHECK(hp_of_boss() == boss_hp);
}

TEST_CASE_FIXTURE(Stored, "another world on the same port ends the client and its streams") {
  Client client = writer_at(address);
  LiveView view(client, {});
  EventStream events(client);
  view.next({});
  crash(game().server);
  Connected other(empty_world({"--port", std::to_string(address.port)}));
  other.spawn(R"([{"max_hp":50}])");
  CHECK_THROWS_AS(client.call(hit(10)), WorldChanged);
  CHECK_THROWS_AS(view.next(patience), WorldChanged);
  CHECK_THROWS_AS(events.next(patience), WorldChanged);
  CHECK(other.monster(1).at("hp") == 50);
}

TEST_CASE_FIXTURE(Stored, "streams go on after a restart, and the combat log tells of its gap") {
  Client client = writer_at(address);
  LiveView view(client, {.delta = true});
  EventStream events(client);
  DeathStream deaths(client);
  view.next({});
  restart();
  kill(2);
  CHECK(view.next(patience).value().left == TArray<Id>{2});
  CHECK(deaths.next(patience).value().deaths[0].id == 2);
  CHECK(deaths.restart() == Restart::KeptDeaths);
  CHECK(events.next(patience).value().missed == 1);
  client.call(hit(2));
  client.call(Step{});
  CHECK(events.next(patience).value().events[0].hp == boss_hp - 2);
}

TEST_CASE_FIXTURE(Stored, "a later run may use a writer's name, and the earlier one is told") {
  Client earlier = writer_at(address);
  earlier.call(hit(1));
  Client later = writer_at(address);
  CHECK(hp_after(later.call(hit(1))) == boss_hp - 2);
  CHECK(contains(refusal_of([&] { earlier.call(hit(1)); }).what(), "another client"));
  CHECK(hp_of_boss() == boss_hp - 2);
}

TEST_CASE_FIXTURE(Stored, "two clients that start under one name never share a result") {
  std::array clients{writer_at(address), writer_at(address)};
  Hp dealt = 0;
  for (std::size_t turn = 0; turn < 4; ++turn) {
    try {
      dealt += clients.at(turn % 2).call(hit(1)).dealt;
    } catch (const RpcError& error) {
      CHECK(error.code() == ErrorCode::StaleNumber);
    }
  }
  CHECK(dealt < 4);
  CHECK(hp_of_boss() == boss_hp - dealt);
}

/// Deaths 1 to 3 are of monsters 2 to 4. After fork(), deaths 2 to 6 are of monsters 5 to 9.
struct Forking : Stored {
  Forking() {
    kill(2);
    backup = data.files();
    SUBCASE("the backup is of the follower's epoch") {}
    SUBCASE("the backup is of an earlier one") { restart(); }
    kill(3);
    kill(4);
  }

  void fork() {
    restart(backup);
    for (Id id = 5; id <= 9; ++id) kill(id);
    restart();
  }

  DataFolder::Files backup;
};

TEST_CASE_FIXTURE(Forking, "a stream is told of a fork, and its cursor finds every new death") {
  Client client = writer_at(address);
  DeathStream stream(client, SubscribeDeaths{0});
  REQUIRE(stream.next(patience).value().deaths.Num() == 3);
  fork();
  CHECK_THROWS_AS(stream.next(patience), WorldChanged);

  Client fresh(address.text());
  stream = DeathStream(fresh, stream.cursor());
  CHECK(stream.restart() == Restart::LostDeaths);
  const TArray<Death> deaths = stream.next(patience).value().deaths;
  REQUIRE(deaths.Num() == 5);
  CHECK(deaths[0].id == 5);
}

TEST_CASE_FIXTURE(Forking, "deaths --follow tells of a fork, and prints every new death") {
  Process follower(
      LASTHIT_CLI_PATH,
      {WithCli::words("deaths --follow --json --after 0 --count 8 --server " + address.text())});
  REQUIRE(wait_until([&] { return lines_of(follower.out()).size() == 3; }));
  follower.signal(SIGSTOP);
  fork();
  follower.signal(SIGCONT);
  const Outcome outcome = follower.wait();
  Json records = Json::array();
  for (const std::string& line : lines_of(outcome.out)) records.push_back(Json::parse(line));
  CHECK(column(records, "id") == Json{2, 3, 4, 5, 6, 7, 8, 9});
  CHECK(contains(outcome.err, "after death 1"));
}

TEST_CASE_FIXTURE(Stored, "a command whose reply is lost prints its first result") {
  for (const char* line : {"damage 1 10 --json", R"(call damage {"id":1,"amount":10})"}) {
    proxy.cut_at("damage");
    const Outcome outcome = run_cli(proxy.address(), {WithCli::words(line)});
    CHECK(outcome.exit_code == 0);
    CHECK(Json::parse(outcome.out).at("dealt") == 10);
  }
  proxy.cut_at("spawn");
  CHECK(run_cli(proxy.address(), {.arguments = {"import", "-"}, .input = "kind,max_hp\nRat,5\n"})
            .exit_code == 0);
  CHECK(proxy.cuts() == 3);
  CHECK(hp_of_boss() == boss_hp - 20);
  CHECK(game().call("info").at("monsters") == 10);
}

TEST_CASE_FIXTURE(Stored, "a command exits 3 rather than resend to another world") {
  const Connected other;
  proxy.cut_at("damage", other.server.address());
  const Outcome outcome = run_cli(proxy.address(), {{"damage", "1", "10"}});
  CHECK(outcome.exit_code == 3);
  CHECK(contains(outcome.err, "the world has changed"));
  CHECK(proxy.methods() == Methods{"info"});
}

TEST_CASE_FIXTURE(Stored, "info shows the newest starts") {
  game().call("step", R"({"ticks":7})");
  for (int starts = 1; starts < 5; ++starts) restart();
  const std::string text = run_cli(address, {{"info"}}).out;
  CHECK(contains(text,
                 "tick 7, death 0, epoch " + game().call("ping").at("epoch").get<std::string>()));
  CHECK(contains(text, "and 2 earlier"));
}

}  // namespace
}  // namespace lasthit::test
