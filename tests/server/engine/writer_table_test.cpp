#include "server/engine/writer_table.hpp"

#include <doctest/doctest.h>

namespace lasthit {
namespace {

FString name_of(int32 number) { return FString::FromInt(number); }

Receipt receipt_of(std::size_t bytes) {
  Receipt receipt{1};
  receipt.result.resize(bytes);
  return receipt;
}

TEST_CASE("a full table takes a new writer only for one that has been idle for ten minutes") {
  WriterTable table;
  for (int32 writer = 0; writer < 262'144; ++writer)
    table.record({name_of(writer), 5}, receipt_of(1), 0, writer == 0 ? 0 : 100);
  CHECK(table.has_room_for("7", 100));
  CHECK(!table.has_room_for("new", 599));
  REQUIRE(table.has_room_for("new", 600));

  table.record({"new", 9}, receipt_of(1), 0, 600);
  CHECK(table.find("0") == nullptr);
  CHECK(table.find("1")->find(5) != nullptr);
  CHECK(!table.has_room_for("0", 600));
  // From now on a writer may be an old one, so nothing can be said of its earlier numbers.
  table.record({"0", 9}, receipt_of(1), 0, 700);
  CHECK(table.find("0")->known_from == 9);
}

TEST_CASE("past their budget the results of the idlest writer go, and its number stays") {
  WriterTable table;
  for (int32 writer = 0; writer < 3; ++writer) {
    for (uint64 n = 1; n <= 1'000; ++n) table.record({name_of(writer), n}, receipt_of(65'000));
  }
  CHECK(table.held_bytes() <= limits::all_results_bytes);
  CHECK(table.find("0")->find(1) == nullptr);
  CHECK(table.find("0")->known_from > 1);
  CHECK(table.find("0")->last == 1'000);
  CHECK(table.find("1")->find(1) != nullptr);
}

}  // namespace
}  // namespace lasthit
