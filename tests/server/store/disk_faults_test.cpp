// What clients and operators see of a sick disk, on a fake clock.
#include "server/store/recovery.hpp"
#include "tests/server/fake_peer.hpp"
#include "tests/server/store/fake_folder.hpp"

namespace lasthit::test {
namespace {

using namespace std::chrono_literals;

const std::string journal_1 = "journal-0000000001.log";
const std::string one_monster = R"({"monsters":[{"max_hp":9}]})";

/// A server with 300 monsters, on the manual clock unless it is told otherwise.
struct OnFaultyDisk {
  explicit OnFaultyDisk(Fsync fsync = Fsync::Always, double tick_rate = 0)
      : server({.service = {.tick_rate = tick_rate}, .store = {fsync}}, &folder) {
    REQUIRE(
        is_result(peer.call("spawn", R"({"monsters":)" + array_of(300, R"({"max_hp":9})") + "}")));
  }

  std::string storage() const { return *server.service.default_one()->info().storage; }
  /// The next background job does not start for a minute.
  void hang_next_job() {
    server.runtime.background_delay = [first = true]() mutable {
      return std::exchange(first, false) ? 60'000ms : 1ms;
    };
  }
  int32 monsters_after_restart() const {
    FakeFolder copy(folder.image());
    return FakeServer({}, &copy).engine.world().living_count();
  }

  FakeFolder folder;
  FakeServer server;
  FakePeer peer{server};
};

struct Relaxed : OnFaultyDisk {
  Relaxed() : OnFaultyDisk(Fsync::Second) {}
};

std::string refusal_of_start(FakeFolder& folder) try {
  const FakeServer server({}, &folder);
  return "it started";
} catch (const StorageError& error) {
  return error.what();
}

TEST_CASE_FIXTURE(OnFaultyDisk,
                  "a sync that hangs is stalled after five seconds, until it returns") {
  hang_next_job();
  peer.send("step");
  FakePeer monitor(server);
  monitor.send("info");
  server.runtime.run_for(4'900ms);
  CHECK(storage() == "ok");
  server.runtime.run_for(200ms);
  CHECK(peer.received().empty());
  const std::string info = FakePeer(server).call("info");
  CHECK(contains(info, R"("storage":"stalled")"));
  CHECK(contains(info, R"("result":{"tick":0,)"));
  CHECK(contains(monitor.read_line(), R"("storage":"stalled")"));
  CHECK(is_result(peer.read_line()));
  CHECK(storage() == "ok");
}

TEST_CASE_FIXTURE(Relaxed, "a sync that hangs holds up a stop for seconds, not for good") {
  hang_next_job();
  const TimePoint start = server.runtime.now();
  REQUIRE(server.stop());
  CHECK(server.runtime.now() - start < 10s);
  CHECK(peer.read_line().empty());
}

TEST_CASE("a notice is never sent if the sync of its tick fails") {
  OnFaultyDisk game(Fsync::Always, 60);
  REQUIRE(is_result(game.peer.call("subscribe", R"({"count":1})")));
  REQUIRE(is_result(
      game.peer.call("effect.add", R"({"ids":[1],"effect":{"name":"a","damage":1,"every":1}})")));
  game.folder.inject({.at = 0, .only = "sync"});
  game.server.runtime.run_for(1s);
  CHECK(game.storage() == "failed");
  CHECK(game.server.engine.world().monsters().columns().hp[0] == 8);
  CHECK(game.peer.received().empty());
  CHECK(game.peer.link().is_at_end());
}

TEST_CASE_FIXTURE(OnFaultyDisk, "a resend is not called stale if the journal never got the first") {
  const std::string kept = R"({"once":["kept",1]})";
  const std::string lost = R"({"monsters":[{"id":777,"max_hp":1}],"once":["lost",1]})";
  REQUIRE(is_result(peer.call("step", kept)));
  folder.inject({.at = 0, .only = "write"});
  CHECK(peer.call("spawn", lost).empty());
  FakePeer again(server);
  CHECK(is_error(again.call("spawn", lost), -32005));
  CHECK(is_error(again.call("spawn", R"({"monsters":[{"id":777,"max_hp":1}]})"), -32005));
  CHECK(is_result(again.call("step", kept)));
}

TEST_CASE_FIXTURE(Relaxed, "a snapshot that fills the disk gives its room back to the journal") {
  FakePeer writer(server);
  server.runtime.between_pieces = [&, pieces = 0](const ByteSink&) mutable {
    if (++pieces != 3) return;
    folder.capacity = folder.used_bytes();
    CHECK(is_result(writer.call("spawn", one_monster)));
  };
  CHECK(is_error(peer.call("save"), -32005));
  CHECK(storage() == "ok");
  CHECK(is_result(writer.call("spawn", one_monster)));
  CHECK(monsters_after_restart() == 302);
}

TEST_CASE_FIXTURE(Relaxed,
                  "on a full disk a start is refused as --check says, and leaves nothing") {
  Image image = folder.image();
  image[journal_1] += "a torn tail";
  FakeFolder full(image);
  for (full.capacity = full.used_bytes(); lack_of_room(full, scan_folder(full));
       full.capacity += 1'000) {
    REQUIRE(contains(refusal_of_start(full), "no space"));
    REQUIRE(full.image() == image);
  }
  CHECK(full.capacity > full.used_bytes());
  CHECK(refusal_of_start(full) == "it started");
}

TEST_CASE_FIXTURE(Relaxed, "a journal that is deleted or emptied is noticed within two seconds") {
  SUBCASE("deleted") { folder.remove(journal_1); }
  SUBCASE("emptied") { folder.open(journal_1)->truncate(0); }
  server.runtime.run_for(2s);
  const std::string reply = peer.call("spawn", one_monster);
  CHECK(is_error(reply, -32005));
  CHECK(contains(reply, journal_1));
}

TEST_CASE_FIXTURE(Relaxed, "a folder that has been emptied stays empty") {
  for (const std::string& name : folder.list()) folder.remove(name);
  server.runtime.run_for(2s);
  CHECK(folder.list().IsEmpty());
}

TEST_CASE_FIXTURE(Relaxed, "a snapshot that is deleted is taken again") {
  folder.remove("snapshot-0000000001.bin");
  server.runtime.run_for(2s);
  CHECK(is_result(peer.call("spawn", one_monster)));
  CHECK(monsters_after_restart() == 301);
}

TEST_CASE_FIXTURE(Relaxed,
                  "a block that cannot be read is damage, even in a journal's last record") {
  REQUIRE(is_result(peer.call("save")));
  REQUIRE(is_result(peer.call("spawn", one_monster)));
  for (const std::string name : {"snapshot-0000000002.bin", "journal-0000000002.log"}) {
    FakeFolder bad(folder.image());
    bad.unreadable[name] = 50;
    CHECK(contains(refusal_of_start(bad), name + ": offset 50: the disk cannot read"));
    set_aside_the_rest(bad, scan_folder(bad));
    bad.unreadable.clear();
    CHECK(FakeServer({}, &bad).engine.world().living_count() ==
          (name.ends_with(".bin") ? 301 : 300));
  }
}

TEST_CASE_FIXTURE(Relaxed, "an older journal that is needed and deleted brings on a snapshot") {
  folder.inject({.at = 0, .only = "rename fake/snapshot"});
  REQUIRE(is_error(peer.call("save"), -32005));
  folder.remove(journal_1);
  server.runtime.run_for(12s);
  set_aside_the_rest(folder, scan_folder(folder));
  CHECK(monsters_after_restart() == 300);
}

TEST_CASE("the folder of an idle server does not grow") {
  OnFaultyDisk game(Fsync::Second, 1'000);
  const Image before = game.folder.image();
  game.server.runtime.run_for(5s);
  CHECK(game.server.engine.world().tick() >= 5'000);
  CHECK(game.folder.image() == before);
}

TEST_CASE("writes that are slow to replay bring a snapshot on before their bytes would") {
  FakeFolder folder;
  FakeServer server({.store = {.snapshot_after_bytes = 100'000}}, &folder);
  FakePeer peer(server);
  REQUIRE(is_result(peer.call("spawn", one_monster)));
  REQUIRE(
      is_result(peer.call("effect.add", R"({"effect":{"name":"a","damage":1,"every":9},"ids":)" +
                                            array_of(5'000, "1") + "}")));
  server.runtime.run_for(1s);
  CHECK(server.store->metrics().journal_bytes < 10'000);
  CHECK(server.store->metrics().snapshots == 1);
}

TEST_CASE("replay skips the ticks in which nothing is due") {
  Engine engine;
  engine.execute(Spawn{{{.max_hp = 9'000}}});
  engine.execute(AddEffect{{1}, {.name = "Slow", .damage = 1, .every_ticks = 2'000'000'000}});
  engine.run_to(Tick{2'000'000'000} * 5'000);  // One by one, these would take days.
  CHECK(engine.world().monsters().columns().hp[0] == 4'000);
}

}  // namespace
}  // namespace lasthit::test
