#include <functional>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

struct Boss {
  FString name;
  int32 level = 0;
};

struct ByName : BaseKeyFuncs<Boss, FString> {
  static KeyInitType GetSetKey(ElementInitType boss) { return boss.name; }
  static bool Matches(KeyInitType a, KeyInitType b) { return a.Equals(b); }
  static uint32 GetKeyHash(KeyInitType name) { return GetTypeHash(name); }
};

TEST_CASE("a set fills its holes, the newest first") {
  TSet<int32> set{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  for (const int32 item : {2, 4, 6, 8, 10}) CHECK(set.Remove(item) == 1);
  CHECK(listed(set) == "1,3,5,7,9");
  CHECK(set.GetMaxIndex() == 10);
  set.Append({2, 4, 6, 8, 10});
  CHECK(listed(set) == "1,10,3,8,5,6,7,4,9,2");
  CHECK(listed(set.Array()) == "1,10,3,8,5,6,7,4,9,2");
}

TEST_CASE("a duplicate replaces the stored item in its slot") {
  TSet<FString> set;
  bool already_in = true;
  const FSetElementId id = set.Add("ab", &already_in);
  CHECK_FALSE(already_in);
  set.Emplace("c");
  CHECK(set.Add("AB", &already_in) == id);
  CHECK(already_in);
  CHECK(listed(set) == "AB,c");
}

TEST_CASE("an id names its item through growth") {
  TSet<int32> set{5, 6};
  const FSetElementId id = set.FindId(6);
  for (int32 item = 10; item < 500; ++item) set.Add(item);
  CHECK(set[id] == 6);
  CHECK(set.Find(6) == &set[id]);
  CHECK(set.Find(7) == nullptr);
  CHECK_FALSE(set.FindId(7).IsValidId());
}

TEST_CASE("Sort removes the holes, and items are found in their new slots") {
  TSet<int32> set{2, 9, 1, 3};
  set.Remove(9);
  set.Sort(std::greater{});
  CHECK(listed(set) == "3,2,1");
  CHECK(set.GetMaxIndex() == 3);
  CHECK(set.FindId(1).AsInteger() == 2);
}

TEST_CASE("union, intersection, difference and inclusion") {
  const TSet<int32> low{1, 2, 3};
  const TSet<int32> high(TArray<int32>{3, 4});
  CHECK(listed(low.Union(high)) == "1,2,3,4");
  CHECK(listed(low.Intersect(high)) == "3");
  CHECK(listed(low.Difference(high)) == "1,2");
  CHECK(low.Includes({3, 1}));
  CHECK_FALSE(low.Includes(high));
}

TEST_CASE("KeyFuncs can look an item up by one field") {
  const TSet<Boss, ByName> set{{"Z1", 1}, {"z1", 2}, {"Z1", 3}};
  REQUIRE(set.Num() == 2);
  CHECK(set[set.FindId("Z1")].level == 3);
  CHECK(set[set.FindId("z1")].level == 2);
}

TEST_CASE("an item that RemoveCurrent took is no longer found") {
  TSet<int32> set{1, 2, 3};
  for (auto it = set.CreateIterator(); it; ++it) {
    if (*it != 3) it.RemoveCurrent();
  }
  CHECK(listed(set) == "3");
  CHECK_FALSE(set.Contains(2));
}

TEST_CASE("a set's copy is deep, and a move leaves it empty and usable") {
  TSet<int32> source{1, 2};
  const TSet<int32> copy = source;
  source.Remove(1);
  const TSet<int32> moved = MoveTemp(source);
  source.Add(7);
  CHECK(copy.Contains(1));
  CHECK(listed(moved) == "2");
  CHECK(listed(source) == "7");
}

}  // namespace
}  // namespace lasthit
