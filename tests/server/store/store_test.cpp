#include "server/base/log.hpp"
#include "server/store/recovery.hpp"
#include "tests/server/store/scripted_store.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {
namespace {

// Thousands of restarts would bury a failure in their log lines.
[[maybe_unused]] const bool log_is_off = (log::start("off"), true);

/// Starts on the image and returns how many writes it held. What is written next must survive too.
size_t restart(const Image& image) {
  FakeFolder folder(image);
  size_t found = 0;
  {
    ScriptedStore first(folder);
    found = first.applied();
    first.write(1);
  }
  REQUIRE(ScriptedStore(folder).applied() == found + 1);
  return found;
}

std::string listing(const Image& image) {
  std::string text;
  for (const auto& [name, bytes] : image) text += fmt::format("{} ({}) ", name, bytes.size());
  return text;
}

void check_promises(const std::vector<CrashPoint>& points) {
  std::map<Image, size_t> writes;
  const auto check = [&](const Image& image, size_t promised) {
    INFO("the crash left ", listing(image));
    if (!writes.contains(image)) REQUIRE_NOTHROW(writes[image] = restart(image));
    REQUIRE(writes[image] >= promised);
  };
  for (const CrashPoint& point : points) {
    INFO("after ", point.after);
    check(point.killed, point.promise.after_kill);
    INFO("and the power was cut");
    for (const Image& image : point.power_cuts) check(image, point.promise.after_power_cut);
  }
}

/// A killed server's folder, with one generation for each count of writes.
Image folder_after(std::initializer_list<size_t> generations) {
  FakeFolder folder;
  ScriptedStore scripted(folder);
  for (const size_t writes : generations) {
    if (scripted.applied() > 0) REQUIRE(!scripted.save());
    scripted.write(writes);
  }
  return folder.image();
}

FolderScan scan_of(const Image& image) { return scan_folder(FakeFolder(image)); }
std::string newest_journal(const Image& image) { return scan_of(image).journals.Last().name; }

/// The newest journal's length after each count of writes to a new folder.
std::vector<size_t> journal_lengths(size_t writes) {
  std::vector<size_t> lengths;
  for (size_t count = 0; count <= writes; ++count) {
    const Image image = folder_after({count});
    lengths.push_back(image.at(newest_journal(image)).size());
  }
  return lengths;
}

Image flipped(Image image, const std::string& name, size_t offset) {
  char& byte = image.at(name).at(offset);
  byte = static_cast<char>(byte ^ (1 << (offset % 8)));
  return image;
}

/// Why a start was refused, which must have changed nothing.
std::optional<std::string> refusal_of(const Image& image) {
  FakeFolder folder(image);
  try {
    const ScriptedStore scripted(folder);
  } catch (const StorageError& error) {
    REQUIRE(folder.image() == image);
    return error.what();
  }
  return {};
}

bool is_aside(const Image& image, const std::string& tail) {
  return std::ranges::any_of(image, [&](const auto& file) {
    return file.first.ends_with(".aside") && file.second.ends_with(tail);
  });
}

Image repaired(const Image& image) {
  FakeFolder folder(image);
  CHECK(!set_aside_the_rest(folder, scan_folder(folder)).IsEmpty());
  return folder.image();
}

/// Three snapshots, so that a generation is dropped, with writes before, during and after each.
void write_and_save(FakeFolder& folder, Fsync fsync) {
  ScriptedStore scripted(folder, {.fsync = fsync});
  for (int round = 0; round < 3 && !scripted.failure(); ++round) {
    scripted.write(2);
    scripted.save(1);
  }
  scripted.write(1);
}

}  // namespace

TEST_CASE("a restart after any write gives the same world, from a journal or a snapshot") {
  for (size_t writes = 0; writes <= 26; ++writes) {
    CAPTURE(writes);
    CHECK(restart(folder_after({writes})) == writes);
    CHECK(restart(folder_after({writes, 0})) == writes);
    CHECK(restart(folder_after({writes, 13})) == writes + 13);
  }
}

TEST_CASE("a clean stop loses nothing to a power cut") {
  FakeFolder folder;
  ScriptedStore scripted(folder);
  for (int count = 0; count < 16; ++count) scripted.commit();
  scripted.close();
  folder.promise({16, 16});
  check_promises({folder.crash_now()});
}

TEST_CASE("a journal cut at any byte keeps each whole write, and the tail is kept aside") {
  const std::vector<size_t> lengths = journal_lengths(12);
  const Image whole = folder_after({12});
  const std::string name = newest_journal(whole);
  for (size_t length = 0; length <= lengths.back(); ++length) {
    CAPTURE(length);
    const auto whole_writes = std::ranges::count_if(lengths.begin() + 1, lengths.end(),
                                                    [&](size_t end) { return end <= length; });
    Image image = whole;
    image[name].resize(length);
    REQUIRE(restart(image) == static_cast<size_t>(whole_writes));

    const std::string tail = image[name].substr(scan_of(image).journals.Last().good_bytes);
    FakeFolder folder(image);
    const ScriptedStore scripted(folder);
    REQUIRE(is_aside(folder.image(), tail) == !tail.empty());
  }
}

TEST_CASE("zeros after the last record are a tail") {
  Image image = folder_after({5});
  image[newest_journal(image)].append(4'096, '\0');
  CHECK(restart(image) == 5);
}

TEST_CASE("a flipped bit is refused by the file's name, unless it is in the last record") {
  const Image whole = folder_after({3, 8});
  const std::string journal = newest_journal(whole);
  const size_t last_record = folder_after({3, 7}).at(journal).size();
  REQUIRE(whole.size() == 4);
  for (const auto& file : whole) {
    for (size_t offset = 0; offset < file.second.size(); ++offset) {
      INFO(file.first, " at ", offset);
      const Image image = flipped(whole, file.first, offset);
      if (file.first == journal && offset >= last_record) {
        REQUIRE(restart(image) == 10);
      } else {
        const std::string refusal = refusal_of(image).value_or("it started");
        REQUIRE_MESSAGE(contains(refusal, file.first), refusal);
      }
    }
  }
}

TEST_CASE("a crash after any step of the first start or of a snapshot loses nothing promised") {
  for (const Fsync fsync : {Fsync::Second, Fsync::Always}) {
    CAPTURE(fsync);
    FakeFolder folder;
    folder.watch();
    write_and_save(folder, fsync);
    REQUIRE(folder.crash_now().promise.after_kill == 10);
    check_promises(folder.crash_points());
  }
}

TEST_CASE("a crash after any step of the upgrade from format 1 loses nothing") {
  const auto state_after_start = [](FakeFolder& folder) {
    FakeRuntime runtime;
    Engine engine;
    Store store(runtime, folder, engine, {}, [](bool is_new) { REQUIRE(!is_new); });
    store.close();
    REQUIRE(runtime.run_until([&] { return store.is_idle(); }));
    return state_of(engine);
  };
  FakeFolder folder(image_of_folder(LASTHIT_FIXTURES_DIR "/format-1"));
  folder.watch();
  const std::string whole = state_after_start(folder);
  REQUIRE(contains(whole, "tick 10,"));
  std::set<Image> images;
  for (const CrashPoint& point : folder.crash_points()) {
    images.insert(point.killed);
    images.insert(point.power_cuts.begin(), point.power_cuts.end());
  }
  for (const Image& image : images) {
    INFO("the crash left ", listing(image));
    FakeFolder crashed(image);
    REQUIRE(state_after_start(crashed) == whole);
  }
}

TEST_CASE("a crash while a tail is cut off loses nothing") {
  Image image = folder_after({3, 4});
  image[newest_journal(image)].pop_back();
  FakeFolder folder(image);
  folder.promise({6, 6});
  folder.watch();
  ScriptedStore(folder, {.fsync = Fsync::Always}).write(2);
  check_promises(folder.crash_points());
}

TEST_CASE("with fsync always, what a restart found unsynced is synced before it is safe") {
  FakeFolder folder;
  ScriptedStore(folder).write(5);
  ScriptedStore scripted(folder, {.fsync = Fsync::Always});
  scripted.store().write();
  scripted.run_until([&] { return scripted.is_safe(); });
  folder.promise({5, 5});
  check_promises({folder.crash_now()});
}

TEST_CASE("with fsync always, a write whose sync fails is never safe") {
  FakeFolder folder;
  ScriptedStore scripted(folder, {.fsync = Fsync::Always});
  scripted.write(2);
  folder.inject({.at = 0, .only = "sync"});
  scripted.write(3);
  CHECK(scripted.failure());
  scripted.store().write();
  CHECK(!scripted.is_safe());
  CHECK(folder.crash_now().promise.after_kill == 2);
}

TEST_CASE("a restart after a failed sync does not build on bytes that the disk never got") {
  for (Fault fault{.at = 0, .only = "sync"};; ++fault.at) {
    CAPTURE(fault.at);
    FakeFolder folder;
    ScriptedStore(folder, {.fsync = Fsync::Always}).write(2);
    {
      ScriptedStore failing(folder, {.fsync = Fsync::Always});
      folder.inject(fault);
      failing.write(2);
      failing.save(2);
    }
    if (!folder.has_failed()) {
      CHECK(fault.at > 5);
      break;
    }
    ScriptedStore restarted(folder, {.fsync = Fsync::Always});
    restarted.write(3);
    REQUIRE(folder.crash_now().promise.after_power_cut == restarted.applied());
    check_promises({folder.crash_now()});
  }
}

TEST_CASE("short writes lose nothing") {
  FakeFolder folder;
  folder.limit_writes_to(1);
  write_and_save(folder, Fsync::Always);
  CHECK(restart(folder.image()) == 10);
}

TEST_CASE("a full or broken disk at any operation loses nothing promised") {
  for (const Fsync fsync : {Fsync::Second, Fsync::Always}) {
    for (Fault fault : {Fault{.error = ENOSPC, .lasts = true}, Fault{.error = EIO}}) {
      for (fault.at = 0;; ++fault.at) {
        INFO("fsync ", fsync, ", error ", fault.error, " at operation ", fault.at);
        FakeFolder folder;
        folder.limit_writes_to(fault.lasts ? 48 : SIZE_MAX);
        folder.inject(fault);
        try {
          write_and_save(folder, fsync);
        } catch (const StorageError&) {
          REQUIRE_MESSAGE(folder.crash_now().promise.after_kill == 0, "only a start may throw");
        }
        if (!folder.has_failed()) break;
        check_promises({folder.crash_now()});
      }
      CHECK(fault.at > 20);
    }
  }
}

TEST_CASE("a journal that failed says why, and is not written again") {
  FakeFolder folder;
  ScriptedStore scripted(folder);
  scripted.write(2);
  const Image before = folder.image();
  folder.inject({.at = 0, .error = ENOSPC, .only = "write"});
  scripted.write(1);
  CHECK(contains(scripted.failure().value_or(""), "No space left"));
  scripted.commit();
  scripted.store().write();
  CHECK(!scripted.is_safe());
  CHECK(scripted.save());
  CHECK(folder.image() == before);
}

TEST_CASE("a failed snapshot says why, and stops nothing") {
  FakeFolder folder;
  ScriptedStore scripted(folder);
  scripted.write(3);
  folder.inject({.at = 0, .only = "rename fake/snapshot"});
  CHECK(contains(scripted.save().value_or(""), "Input/output error"));
  CHECK(scripted.store().metrics().failed_snapshots == 1);
  scripted.write(3);
  CHECK(restart(folder.image()) == 6);
  CHECK(!scripted.save());
  CHECK(restart(folder.image()) == 6);
}

TEST_CASE("snapshots start by themselves, and two generations are kept") {
  FakeFolder folder;
  ScriptedStore scripted(folder, {.fsync = Fsync::Second, .snapshot_after_bytes = 1});
  const Move in_vain{{{999, {}}}};
  scripted.write(20);
  scripted.run_until([&] {
    for (int count = 0; count < 10; ++count) scripted.engine().execute(in_vain);
    scripted.store().write();
    return scripted.store().metrics().snapshots >= 4;
  });
  scripted.run_until([&] { return scripted.store().is_idle(); });
  scripted.close();
  const Image image = folder.image();
  CHECK(scan_of(image).snapshots.Num() == 2);
  CHECK_MESSAGE(image.size() == 4, listing(image));
  CHECK(restart(image) == 20);
}

TEST_CASE("an idle world writes nothing") {
  FakeFolder folder;
  ScriptedStore scripted(folder);
  const Image before = folder.image();
  for (int tick = 1; tick <= 300; ++tick) {
    scripted.engine().tick();
    if (tick % 60 == 0) scripted.store().each_second();
  }
  CHECK(folder.image() == before);
}

TEST_CASE("stored flags keep their bits, and new ones come after them") {
  FakeFolder folder;
  ScriptedStore(folder, {}, {"Wet", "Cold"}).write(1);
  ScriptedStore(folder, {}, {"Hot", "cold"}).write(1);
  ScriptedStore scripted(folder);
  CHECK(scripted.engine().world().monsters().flags().names_of(0b111 << 5) ==
        FlagNames{"Wet", "Cold", "Hot"});
}

TEST_CASE("repair keeps the writes before a damaged record, and sets the rest aside") {
  const std::vector<size_t> lengths = journal_lengths(8);
  const Image whole = folder_after({8});
  const std::string name = newest_journal(whole);
  for (size_t good = 0; good < 7; ++good) {
    CAPTURE(good);
    const Image damaged = flipped(whole, name, lengths[good] + 1);
    CHECK(scan_of(damaged).lost_records == 7 - good);
    const Image image = repaired(damaged);
    CHECK(is_aside(image, damaged.at(name).substr(lengths[good])));
    CHECK(restart(image) == good);
  }
}

TEST_CASE("repair loses nothing when any one file but the newest journal is damaged") {
  const Image whole = folder_after({5, 6, 7});
  for (const auto& file : whole) {
    if (file.first == newest_journal(whole)) continue;
    INFO(file.first);
    const Image damaged = flipped(whole, file.first, file.second.size() / 2);
    CHECK(refusal_of(damaged));
    CHECK(restart(repaired(damaged)) == 18);
  }
}

TEST_CASE("replay gives the world as each kept tick ended, and changes no file") {
  const Image image = folder_after({14, 15, 16});
  const FakeFolder folder(image);
  const FolderScan scan = scan_folder(folder);
  REQUIRE(scan.snapshots[0].tick == script_states()[14].tick);
  REQUIRE(scan.last_tick == script_states()[45].tick);
  for (size_t writes = 14; writes <= 45; ++writes) {
    const Tick tick = script_states()[writes].tick;
    if (writes < 45 && script_states()[writes + 1].tick == tick) continue;
    Engine engine({heap_size});
    load_world(folder, scan, engine, tick);
    CHECK(writes_in(engine) == writes);
  }
  CHECK(folder.image() == image);
}

TEST_CASE("replay to a tick that is not kept is refused with the range that is") {
  const FakeFolder folder(folder_after({14, 15, 16}));
  const Tick first = script_states()[14].tick;
  const Tick last = script_states()[45].tick;
  const doctest::Contains range(fmt::format("{} to {}", first, last).c_str());
  for (const Tick tick : {first - 1, last + 1}) {
    Engine engine({heap_size});
    CHECK_THROWS_WITH(load_world(folder, scan_folder(folder), engine, tick), range);
  }
}

}  // namespace lasthit::test
