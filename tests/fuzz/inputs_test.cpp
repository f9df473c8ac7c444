// Replays the fuzzers' seeds, and the inputs with which they once found a fault.
#include <doctest/doctest.h>

#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace lasthit::fuzz {
namespace {

/// An input must be accepted, unless its name starts with "bad-".
void replay(const char* folder, bool (*target)(std::string_view)) {
  int replayed = 0;
  for (const auto& entry : std::filesystem::directory_iterator(in_tests("fuzz/inputs") / folder)) {
    const std::string name = entry.path().filename();
    CAPTURE(name);
    CHECK(target(bytes_of(entry)) == !name.starts_with("bad-"));
    ++replayed;
  }
  CHECK(replayed > 0);
}

TEST_CASE("the kept requests break no promise") { replay("request", request); }
TEST_CASE("the quick reader takes what JSON libraries write, and declines the rest") {
  replay("readers", readers);
}
TEST_CASE("the kept values pass through Lua") { replay("values", values); }
TEST_CASE("the kept WebSockets break no promise") { replay("websocket", websocket); }
TEST_CASE("the kept journals break no promise") { replay("journal", journal); }
TEST_CASE("the kept snapshots break no promise") { replay("snapshot", snapshot); }
TEST_CASE("the kept files of worlds break no promise") { replay("world", world); }

TEST_CASE("whole files are read with their own checksums") {
  std::string file = bytes_of(in_tests("fixtures/format-1/snapshot-0000000002.bin"));
  CHECK(snapshot(file));
  file[file.size() / 2] ^= 1;
  CHECK_FALSE(snapshot(file));
}

}  // namespace
}  // namespace lasthit::fuzz
