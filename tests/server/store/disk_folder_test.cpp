// The data folder on a real disk.
#include <doctest/doctest.h>
#include <sys/syscall.h>

#include <set>

#include "server/store/folder.hpp"
#include "tests/support/temp_folder.hpp"

namespace fs = std::filesystem;

namespace {

std::set<fs::path> synced;

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved.
extern "C" int fsync(int descriptor) {
  synced.insert(fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor)));
  return static_cast<int>(::syscall(SYS_fsync, descriptor));
}

namespace lasthit::test {
namespace {

TEST_CASE("the name of each folder that is made is synced") {
  const TempFolder temp;
  const fs::path top = fs::canonical(temp.path());
  for (const char* path : {"a/b/c", "a//b/./c/"}) {
    fs::remove_all(top / "a");
    synced.clear();
    open_disk_folder(top / path, FolderUse::Serve);
    CHECK_MESSAGE((synced == std::set{top, top / "a", top / "a/b"}), path);
  }
}

TEST_CASE("a folder that is opened for reading stays as it was, while a server changes it") {
  const TempFolder temp;
  const auto served = open_disk_folder(temp.path(), FolderUse::Serve);
  const std::string snapshot = "snapshot-0000000001.bin";
  const std::string journal = "journal-0000000001.log";
  served->open(snapshot)->write("world");
  served->open(journal + ".new")->write("first");

  const auto read = open_disk_folder(temp.path(), FolderUse::Read);
  served->open(journal + ".new")->write(", second");
  served->rename(journal + ".new", journal);
  served->remove(snapshot);
  CHECK(read->list().Num() == 2);
  CHECK_FALSE(read->has(journal));
  CHECK(read->read(snapshot).bytes == "world");
  CHECK(read->read(journal + ".new").bytes == "first");
}

}  // namespace
}  // namespace lasthit::test
