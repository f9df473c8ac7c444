#include "server/log.hpp"
#include "tests/server/store/story.hpp"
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
    Teller first(folder);
    found = first.told();
    first.write(1);
  }
  REQUIRE(Teller(folder).told() == found + 1);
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
  Teller teller(folder);
  for (const size_t writes : generations) {
    if (teller.told() > 0) REQUIRE(!teller.save());
    teller.write(writes);
  }
  return folder.image();
}

Survey survey_of(const Image& image) { return survey_folder(FakeFolder(image)); }
std::string newest_journal(const Image& image) { return survey_of(image).journals.Last().name; }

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
    const Teller teller(folder);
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
  CHECK(!set_aside_the_rest(folder, survey_folder(folder)).IsEmpty());
  return folder.image();
}

/// Three snapshots, so that a generation is dropped, with writes before, during and after each.
void live_a_life(FakeFolder& folder, Fsync fsync) {
  Teller teller(folder, {.fsync = fsync});
  for (int round = 0; round < 3 && !teller.store().failure(); ++round) {
    teller.write(2);
    teller.save(1);
  }
  teller.write(1);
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
  Teller teller(folder);
  for (int count = 0; count < 16; ++count) teller.commit();
  teller.store().close();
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

    const std::string tail = image[name].substr(survey_of(image).journals.Last().good_bytes);
    FakeFolder folder(image);
    const Teller teller(folder);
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
    live_a_life(folder, fsync);
    REQUIRE(folder.crash_now().promise.after_kill == 10);
    check_promises(folder.crash_points());
  }
}

TEST_CASE("a crash while a tail is cut off loses nothing") {
  Image image = folder_after({3, 4});
  image[newest_journal(image)].pop_back();
  FakeFolder folder(image);
  folder.promise({6, 6});
  folder.watch();
  Teller(folder, {.fsync = Fsync::Always}).write(2);
  check_promises(folder.crash_points());
}

TEST_CASE("with fsync always, what a restart found unsynced is synced before it is safe") {
  FakeFolder folder;
  Teller(folder).write(5);
  Teller teller(folder, {.fsync = Fsync::Always});
  const uint64 position = teller.store().write();
  teller.poll_until([&] { return teller.store().is_safe(position); });
  folder.promise({5, 5});
  check_promises({folder.crash_now()});
}

TEST_CASE("with fsync always, a write whose sync fails is never safe") {
  FakeFolder folder;
  Teller teller(folder, {.fsync = Fsync::Always});
  teller.write(2);
  folder.inject({.at = 0, .only = "sync"});
  teller.write(3);
  CHECK(teller.store().failure());
  CHECK(!teller.store().is_safe(teller.store().write()));
  CHECK(folder.crash_now().promise.after_kill == 2);
}

TEST_CASE("a restart after a failed sync does not build on bytes that the disk never got") {
  for (Fault fault{.at = 0, .only = "sync"};; ++fault.at) {
    CAPTURE(fault.at);
    FakeFolder folder;
    Teller(folder, {.fsync = Fsync::Always}).write(2);
    {
      Teller failing(folder, {.fsync = Fsync::Always});
      folder.inject(fault);
      failing.write(2);
      failing.save(2);
    }
    if (!folder.has_failed()) {
      CHECK(fault.at > 5);
      break;
    }
    Teller restarted(folder, {.fsync = Fsync::Always});
    restarted.write(3);
    REQUIRE(folder.crash_now().promise.after_power_cut == restarted.told());
    check_promises({folder.crash_now()});
  }
}

TEST_CASE("short writes lose nothing") {
  FakeFolder folder;
  folder.limit_writes_to(1);
  live_a_life(folder, Fsync::Always);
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
          live_a_life(folder, fsync);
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
  Teller teller(folder);
  teller.write(2);
  const Image before = folder.image();
  folder.inject({.at = 0, .error = ENOSPC, .only = "write"});
  teller.write(1);
  CHECK(contains(teller.store().failure().value_or(""), "No space left"));
  teller.commit();
  CHECK(!teller.store().is_safe(teller.store().write()));
  CHECK(teller.save());
  CHECK(folder.image() == before);
}

TEST_CASE("a failed snapshot says why, and stops nothing") {
  FakeFolder folder;
  Teller teller(folder);
  teller.write(3);
  folder.inject({.at = 0, .only = "rename fake/snapshot"});
  CHECK(contains(teller.save().value_or(""), "Input/output error"));
  CHECK(teller.store().figures().failed_snapshots == 1);
  teller.write(3);
  CHECK(restart(folder.image()) == 6);
  CHECK(!teller.save());
  CHECK(restart(folder.image()) == 6);
}

TEST_CASE("snapshots start by themselves, and two generations are kept") {
  FakeFolder folder;
  Teller teller(folder, {.snapshot_after_bytes = 1});
  const Move in_vain{{{999, {}}}};
  teller.write(20);
  REQUIRE(wait_until([&] {
    for (int count = 0; count < 10; ++count) teller.store().record(in_vain, {});
    teller.store().write();
    teller.store().poll();
    return teller.store().figures().snapshots >= 4;
  }));
  teller.store().close();
  const Image image = folder.image();
  CHECK(survey_of(image).snapshots.Num() == 2);
  CHECK_MESSAGE(image.size() == 4, listing(image));
  CHECK(restart(image) == 20);
}

TEST_CASE("an idle world writes nothing") {
  FakeFolder folder;
  World world(heap_size);
  Store store(folder, world, {}, [&] { populate(world); });
  const Image before = folder.image();
  for (int second = 0; second < 5; ++second) {
    world.apply(Step{60});
    store.write_if_busy();
  }
  CHECK(folder.image() == before);
}

TEST_CASE("stored flags keep their bits, and new ones come after them") {
  FakeFolder folder;
  Teller(folder, {.flags = {"Wet", "Cold"}}).write(1);
  Teller(folder, {.flags = {"Hot", "cold"}}).write(1);
  const Teller teller(folder);
  CHECK(teller.world().roster().flags().names_of(0b111 << 5) == FlagNames{"Wet", "Cold", "Hot"});
}

TEST_CASE("repair keeps the writes before a damaged record, and sets the rest aside") {
  const std::vector<size_t> lengths = journal_lengths(8);
  const Image whole = folder_after({8});
  const std::string name = newest_journal(whole);
  for (size_t good = 0; good < 7; ++good) {
    CAPTURE(good);
    const Image damaged = flipped(whole, name, lengths[good] + 1);
    CHECK(survey_of(damaged).lost_records == 7 - good);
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
  const Survey survey = survey_folder(folder);
  REQUIRE(survey.snapshots[0].tick == chapters()[14].tick);
  REQUIRE(survey.last_tick == chapters()[45].tick);
  for (size_t writes = 14; writes <= 45; ++writes) {
    const Tick tick = chapters()[writes].tick;
    if (writes < 45 && chapters()[writes + 1].tick == tick) continue;
    World world(heap_size);
    load_world(folder, survey, world, tick);
    CHECK(writes_in(world) == writes);
  }
  CHECK(folder.image() == image);
}

TEST_CASE("replay to a tick that is not kept is refused with the range that is") {
  const FakeFolder folder(folder_after({14, 15, 16}));
  const Tick first = chapters()[14].tick;
  const Tick last = chapters()[45].tick;
  const doctest::Contains range(fmt::format("{} to {}", first, last).c_str());
  for (const Tick tick : {first - 1, last + 1}) {
    World world(heap_size);
    CHECK_THROWS_WITH(load_world(folder, survey_folder(folder), world, tick), range);
  }
}

}  // namespace lasthit::test
