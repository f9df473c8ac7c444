#include <algorithm>
#include <map>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

/// Slots 0 to 5, of which 1, 5 and 3 were freed in that order.
TSparseArray<int32> with_holes() {
  TSparseArray<int32> array{0, 10, 20, 30, 40, 50};
  for (const int32 index : {1, 5, 3}) array.RemoveAt(index);
  return array;
}

std::string next_three_slots(TSparseArray<int32>& array) {
  return listed(TArray<int32>{array.Add(0), array.Emplace(0), array.Add(0)});
}

TEST_CASE("removal leaves a hole and moves nothing") {
  const TSparseArray<int32> array = with_holes();
  CHECK(listed(array) == "0,20,40");
  CHECK(array.Num() == 3);
  CHECK(array.GetMaxIndex() == 6);
  CHECK(array[4] == 40);
  CHECK(array.IsAllocated(4));
  for (const int32 index : {-1, 3, 6}) CHECK_FALSE(array.IsValidIndex(index));
}

TEST_CASE("Add takes the slot that was freed last, and then a new one") {
  TSparseArray<int32> array = with_holes();
  SUBCASE("as it is") {}
  SUBCASE("after Reserve") { array.Reserve(1000); }
  SUBCASE("in a copy") {
    const TSparseArray<int32> original = with_holes();
    array = original;
  }
  CHECK(next_three_slots(array) == "3,5,1");
  CHECK(array.Add(0) == 6);
}

TEST_CASE("Shrink drops only the holes at the end") {
  TSparseArray<int32> array = with_holes();
  array.Shrink();
  CHECK(array.GetMaxIndex() == 5);
  CHECK(next_three_slots(array) == "3,1,5");
}

TEST_CASE("compacting removes every hole") {
  TSparseArray<int32> array = with_holes();
  SUBCASE("in order") { array.CompactStable(); }
  SUBCASE("in any order") {
    array.Compact();
    REQUIRE(array.GetMaxIndex() == 3);
    array.Sort();
  }
  CHECK(listed(array) == "0,20,40");
  CHECK(next_three_slots(array) == "3,4,5");
}

TEST_CASE("an emptied sparse array forgets its holes") {
  TSparseArray<int32> array = with_holes();
  SUBCASE("Empty") { array.Empty(); }
  SUBCASE("Reset") { array.Reset(); }
  SUBCASE("a move") { CHECK(listed(TSparseArray<int32>(MoveTemp(array))) == "0,20,40"); }
  CHECK(array.IsEmpty());
  CHECK(next_three_slots(array) == "0,1,2");
}

TEST_CASE("RemoveCurrent frees the iterator's slot") {
  TSparseArray<int32> array = with_holes();
  for (auto it = array.CreateIterator(); it; ++it) {
    if (*it < 40) it.RemoveCurrent();
  }
  CHECK(listed(array) == "40");
  CHECK(next_three_slots(array) == "2,0,3");
}

TEST_CASE("random edits agree with a std::map and a stack of holes") {
  Dice dice(6);
  TSparseArray<std::string> array;
  std::map<int32, std::string> model;
  std::vector<int32> holes;
  for (int32 step = 0; step < 3000; ++step) {
    const int32 index = dice.below(200);
    if (model.erase(index) == 1) {
      array.RemoveAt(index);
      holes.push_back(index);
    } else if (index % 20 == 0) {
      array.Shrink();
      const int32 end = model.empty() ? 0 : model.rbegin()->first + 1;
      std::erase_if(holes, [end](int32 hole) { return hole >= end; });
    } else {
      const int32 expected = holes.empty() ? static_cast<int32>(model.size()) : holes.back();
      if (!holes.empty()) holes.pop_back();
      REQUIRE(array.Add(long_text(step)) == expected);
      model[expected] = long_text(step);
    }
    REQUIRE(array.GetMaxIndex() == std::ssize(model) + std::ssize(holes));
    REQUIRE(std::ranges::equal(array, std::views::values(model)));
  }
}

}  // namespace
}  // namespace lasthit
