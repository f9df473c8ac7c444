// What other users and other processes get of a server's data folder.
#include <sys/stat.h>

#include <thread>

#include "tests/support/data_folder.hpp"

namespace lasthit::test {
namespace {

namespace fs = std::filesystem;

bool is_private(const fs::path& path) {
  return (fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all)) ==
         fs::perms::none;
}

TEST_CASE("only their owner can read the folders and files that a server makes") {
  const TempFolder top;
  const mode_t usual = ::umask(0);
  Connected game(empty_world({"--data-dir", top.path() / "a/b"}));
  ::umask(usual);
  game.call("step");
  game.call("save");
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(top.path())) {
    CHECK_MESSAGE(is_private(entry.path()), entry.path().string());
    ++count;
  }
  CHECK(count == 6);
}

TEST_CASE("a start hides the files of an earlier release, and leaves the user's own alone") {
  const DataFolder data;
  fs::copy(LASTHIT_FIXTURES_DIR "/format-2", data.path());
  data.write("journal-0000000001.log.2.aside", "cut off");
  data.write("journal-notes.txt", "the user's");
  for (const auto& file : data.files()) {
    fs::permissions(data.path() / file.first, fs::perms::others_read, fs::perm_options::add);
  }
  REQUIRE(data.run({"--check"}).exit_code == 0);
  CHECK_FALSE(is_private(data.path() / data.newest(".bin")));

  const Server server(data.launch());
  for (const auto& file : data.files()) {
    CHECK_MESSAGE(is_private(data.path() / file.first) == !file.first.ends_with(".txt"),
                  file.first);
  }
}

TEST_CASE("a repair by root leaves files that the folder's owner can read" *
          doctest::skip(::geteuid() != 0)) {
  const DataFolder data;
  fs::copy(LASTHIT_FIXTURES_DIR "/format-2", data.path());
  constexpr uid_t owner = 10'001;
  checked(::chown(data.path().c_str(), owner, owner), "chown");
  REQUIRE(data.run({"--repair"}).exit_code == 0);
  struct stat newest{};
  checked(::stat((data.path() / data.newest(".log")).c_str(), &newest), "stat");
  CHECK(newest.st_uid == owner);
}

TEST_CASE("--check finds a folder sound while its server writes and takes snapshots") {
  const DataFolder data;
  Connected game({{"--data-dir", data.path(), "--monsters", "2000", "--tick-rate", "1000"}});
  const std::jthread saver([&game](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      game.spawn(R"([{"max_hp":1}])");
      game.call("save");
    }
  });
  for (int count = 0; count < 200; ++count) {
    const Outcome outcome = data.run({"--check"});
    REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.out, outcome.err);
    REQUIRE_MESSAGE(!contains(outcome.out, "torn"), outcome.out);
  }
}

}  // namespace
}  // namespace lasthit::test
