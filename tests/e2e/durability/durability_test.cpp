// What a real server keeps across a stop, a kill and a full disk.
#include <random>

#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

/// Write n spawns a monster with max_hp n and the next id. So a write that is lost or doubled
/// leaves a monster whose id is not its max_hp.
std::string numbered_write(int n) {
  const Json params = {{"monsters", {{{"max_hp", n}}}}, {"once", {"writer", n}}};
  return request("spawn", params.dump(), std::to_string(n));
}

/// Checks that the world is writes 1 to n, once each, and returns n.
int writes_present(Connected& game) {
  const Json monsters = game.world().at("monsters");
  Json expected = Json::array();
  for (std::size_t n = 1; n <= monsters.size(); ++n) expected.push_back(n);
  CHECK(column(monsters, "id") == expected);
  CHECK(column(monsters, "max_hp") == expected);
  return static_cast<int>(monsters.size());
}

/// Nothing once the connection has closed or been reset.
std::optional<Json> next_reply(Peer& peer) {
  try {
    return peer.read();
  } catch (const std::runtime_error&) {
    return {};
  }
}

/// A client that keeps many writes in flight, and sends again those that got no answer.
struct Writer {
  void write_until_killed(Connected& game) {
    constexpr int in_flight = 40;
    int sent = acknowledged;
    for (int left = in_flight + roll(60); left > 0; --left) {
      game.peer.send_line(numbered_write(++sent));
      if (roll(25) == 0) game.peer.send_line(request("save", "{}", R"("save")"));
      while (sent - acknowledged >= in_flight) note(game.peer.read());
    }
    std::this_thread::sleep_for(std::chrono::microseconds(roll(1500)));
    crash(game.server);
    while (const auto reply = next_reply(game.peer)) note(*reply);
  }

  void note(const Json& reply) {
    const bool is_write = reply.at("id").is_number();
    if (is_write) acknowledged = reply.at("id");
    REQUIRE(code_of(reply) == 0);
    tick_seen = std::max(tick_seen, reply.at("result").at("tick").get<int>());
  }

  int roll(int sides) { return std::uniform_int_distribution(0, sides - 1)(random); }

  std::mt19937 random;
  int acknowledged = 0;
  int tick_seen = 0;
};

void check_kills(const std::string& fsync, unsigned seed) {
  const DataFolder data;
  Writer writer{std::mt19937(seed)};
  constexpr int kills = 12;
  for (int life = 0; life <= kills; ++life) {
    INFO("after kill ", life);
    Connected game({.arguments = {"--data-dir", data.path(), "--fsync", fsync, "--monsters", "0",
                                  "--tick-rate", "1000"}});
    REQUIRE(writes_present(game) >= writer.acknowledged);
    CHECK(game.call("info").at("started_at").at("tick").get<int>() >= writer.tick_seen);
    if (life < kills) writer.write_until_killed(game);
  }
  CHECK(writer.acknowledged >= kills);
}

TEST_CASE("kill -9 loses no acknowledged write and doubles none, with --fsync second") {
  check_kills("second", 1);
}

TEST_CASE("kill -9 loses no acknowledged write and doubles none, with --fsync always") {
  check_kills("always", 2);
}

/// Leaves two effects running, a monster waiting, and the highest id on none.
void play(Connected& game, bool save_midway) {
  game.spawn(R"([{"max_hp":100,"flags":"Stunned | Boss"},{"max_hp":9,"respawn":20,"kind":"Imp"},
                 {"max_hp":30,"respawn":4,"pos":[0.1,2,3]},{"id":900,"max_hp":1}])");
  game.call("despawn", R"({"ids":[900],"once":["early",7]})");
  game.call("effect.add", R"({"ids":[1,3],"source":5,
                              "effect":{"name":"Poison","damage":7,"every":3,"times":9}})");
  game.call("step", R"({"ticks":4})");
  if (save_midway) game.call("save");
  game.call("damage", R"({"id":2,"amount":12,"source":8})");
  game.call("step", R"({"ticks":3,"once":["late",2]})");
}

Json all_that_shows(Connected& game) {
  return {{"digest", game.call("digest")},
          {"world", game.world()},
          {"deaths", game.call("deaths").at("deaths")},
          {"effects", game.call("effect.list", R"({"id":1})")},
          {"flags", game.call("info").at("flags")}};
}

void check_restart(int signal, bool save_midway) {
  INFO("signal ", signal, ", saved midway: ", save_midway);
  Connected twin(empty_world({"--flags", "Stunned"}));
  play(twin, false);

  const DataFolder data;
  Connected before(data.launch({"--flags", "Stunned"}));
  play(before, save_midway);
  CHECK(before.server.stop(signal).exit_code == (signal == SIGKILL ? 128 + SIGKILL : 0));

  Connected after(data.launch());
  CHECK(all_that_shows(after) == all_that_shows(twin));
  check_members(after.call("info"), R"({"started_at":{"tick":7,"last_death":1},"waiting":1})");
  CHECK(after.code("despawn", R"({"ids":[],"once":["early",7]})") == -32004);
  CHECK(after.code("step", R"({"once":["late",2]})") == -32004);
  for (Connected* game : {&after, &twin}) {
    CHECK(game->spawn(R"([{"max_hp":1}])").at(0) == Json(901));
    game->call("step", R"({"ticks":30,"once":["late",3]})");
  }
  CHECK(all_that_shows(after) == all_that_shows(twin));
}

TEST_CASE("a restarted world goes on like one that never stopped") {
  for (const int signal : {SIGTERM, SIGKILL}) {
    for (const bool save_midway : {false, true}) check_restart(signal, save_midway);
  }
}

TEST_CASE("stored flag names keep their place, and new ones follow") {
  const DataFolder data;
  Connected(data.launch({"--flags", "Wet"})).spawn(R"([{"max_hp":1,"flags":"Wet"}])");
  Connected second(data.launch({"--flags", "Dry,Wet"}));
  second.spawn(R"([{"max_hp":1,"flags":"Dry | Wet"}])");
  crash(second.server);
  CHECK(column(Connected(data.launch()).world().at("monsters"), "flags") ==
        Json::parse(R"([["Wet"],["Wet","Dry"]])"));
}

TEST_CASE("a stored world outranks --monsters, and a lowered --max-monsters blocks only spawns") {
  const DataFolder data;
  Connected first(
      {.arguments = {"--data-dir", data.path(), "--monsters", "50", "--tick-rate", "0"}});
  const Json world = first.world();
  crash(first.server);
  Connected second(data.launch({"--max-monsters", "10"}));
  CHECK(second.world() == world);
  CHECK(second.code("spawn", R"({"monsters":[{"max_hp":1}]})") == -32002);
}

TEST_CASE("a full disk refuses all but ping and info, and loses nothing acknowledged") {
  const DataFolder data;
  Connected full(
      {.arguments = {"--data-dir", data.path(), "--monsters", "0", "--tick-rate", "1000"}});
  // The limit also applies to the file that holds the server's log.
  const rlimit limit{8192, 8192};
  checked(::prlimit(full.server.process().id(), RLIMIT_FSIZE, &limit, nullptr), "prlimit");
  int acknowledged = 0;
  for (; acknowledged < 5000; ++acknowledged) {
    full.peer.send_line(numbered_write(acknowledged + 1));
    const auto reply = next_reply(full.peer);
    if (!reply || code_of(*reply) != 0) break;
  }
  CHECK(acknowledged > 0);

  full.peer = Peer(full.server.address());
  CHECK(full.code("ping") == 0);
  for (const char* method : {"lowest", "save", "digest"}) CHECK(full.code(method) == -32005);
  CHECK(code_of(full.peer.exchange(numbered_write(acknowledged + 2))) == -32005);
  const Json tick = full.call("info").at("tick");
  crash(full.server);

  Connected again(data.launch());
  CHECK(again.call("ping").at("tick") >= tick);
  CHECK(writes_present(again) >= acknowledged);
}

TEST_CASE("a save that fails stops nothing") {
  const DataFolder data;
  Connected game({.arguments = {"--data-dir", data.path(), "--monsters", "5000"}});
  const rlimit limit{8192, 8192};
  checked(::prlimit(game.server.process().id(), RLIMIT_FSIZE, &limit, nullptr), "prlimit");
  game.call("despawn", R"({"ids":[1]})");
  CHECK(game.code("save") == -32005);
  game.call("despawn", R"({"ids":[2]})");
  crash(game.server);
  check_members(Connected(data.launch()).call("info"), R"({"monsters":4998})");
}

TEST_CASE("once its journal is deleted, a server refuses writes, and loses none") {
  const DataFolder data;
  Connected game(data.launch());
  game.spawn(R"([{"max_hp":1}])");
  std::filesystem::remove(data.path() / data.newest(".log"));
  REQUIRE(wait_until([&] { return game.call("info").at("storage") == "failed"; }));
  CHECK(game.code("step") == -32005);
  crash(game.server);
  check_members(Connected(data.launch()).call("info"), R"({"monsters":1})");
}

TEST_CASE("a snapshot's process that has stopped does not hold up SIGTERM") {
  const DataFolder data;
  Connected game({{"--data-dir", data.path(), "--monsters", "200000", "--tick-rate", "0"}});
  const std::string server = std::to_string(game.server.process().id());
  const auto stop_child = [&] {
    pid_t child = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      std::string id;
      std::string skipped;
      std::string parent;
      std::ifstream(entry.path() / "stat") >> id >> skipped >> skipped >> parent;
      if (parent == server) child = std::stoi(id);
    }
    std::string priority;
    std::ifstream("/proc/" + std::to_string(child) + "/oom_score_adj") >> priority;
    return priority == "1000" && ::kill(child, SIGSTOP) == 0;
  };
  game.call("despawn", R"({"ids":[1]})");
  for (int count = 0; count < 20; ++count) game.peer.send_line(request("save"));
  REQUIRE(wait_until(stop_child));
  CHECK(game.server.stop(SIGTERM).exit_code == 0);
  CHECK(Connected(data.launch()).call("info").at("monsters") == 199'999);
}

TEST_CASE("without a folder, save is refused and no file is written") {
  const DataFolder home;
  const std::filesystem::path previous = std::filesystem::current_path();
  std::filesystem::current_path(home.path());
  Launch launch = empty_world();
  launch.environment = {{"HOME", home.path()}, {"TMPDIR", home.path()}};
  Connected game(launch);
  std::filesystem::current_path(previous);
  game.spawn(R"([{"max_hp":5}])");
  CHECK(game.code("save") == -32003);
  CHECK(game.server.stop(SIGTERM).exit_code == 0);
  CHECK(home.files().empty());
}

TEST_CASE("save inside a batch is answered in its place, with its snapshot on disk") {
  const DataFolder data;
  Connected game(data.launch());
  game.peer.send_line("[" + numbered_write(1) + "," + request("save", "{}", "10") + "," +
                      numbered_write(2) + "]\n" + numbered_write(3));
  const Json replies = game.peer.read();
  CHECK(data.newest(".bin") == "snapshot-0000000002.bin");
  CHECK(column(replies, "id") == Json::parse("[1,10,2]"));
  for (const Json& reply : replies) CHECK(code_of(reply) == 0);
  CHECK(game.peer.read().at("id") == Json(3));
  CHECK(writes_present(game) == 3);
}

TEST_CASE("lasthit save writes a snapshot") {
  const DataFolder data;
  Connected game(data.launch());
  game.call("step");
  const Outcome outcome = run_cli(game.server.address(), {.arguments = {"save"}});
  CHECK(outcome.exit_code == 0);
  CHECK(contains(outcome.out, "saved"));
  CHECK(data.newest(".bin") == "snapshot-0000000002.bin");
}

}  // namespace
}  // namespace lasthit::test
