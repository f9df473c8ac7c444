#include <functional>
#include <map>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

using Levels = TMap<FString, int32>;

struct Cell {
  int32 x = 0;
  int32 y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend uint32 GetTypeHash(Cell cell) { return static_cast<uint32>(cell.x ^ cell.y); }
};

struct ByColumn : BaseKeyFuncs<TPair<Cell, int32>, int32> {
  static KeyInitType GetSetKey(ElementInitType pair) { return pair.Key.x; }
  static bool Matches(KeyInitType a, KeyInitType b) { return a == b; }
  static uint32 GetKeyHash(KeyInitType x) { return lasthit::GetTypeHash(x); }
};

/// The pairs in the order of iteration, as "a=1,b=2".
std::string pairs(const Levels& map) {
  TArray<FString> texts;
  for (const auto& [key, value] : map) texts.Add(key + "=" + LexToString(value));
  return listed(texts);
}

TEST_CASE("a duplicate replaces both key and value in their slot") {
  Levels map{{"orc", 1}, {"imp", 2}};
  map.Add("ORC", 3) += 1;
  CHECK(pairs(map) == "ORC=4,imp=2");
  map.Add("Imp");
  map.Emplace("elf", 5);
  CHECK(pairs(map) == "ORC=4,Imp=0,elf=5");
}

TEST_CASE("of the look-ups only FindOrAdd adds") {
  Levels map{{"orc", 1}};
  CHECK(map.Find("imp") == nullptr);
  CHECK(map.FindRef("imp") == 0);
  CHECK(map.FindKey(2) == nullptr);
  CHECK_FALSE(map.Contains("imp"));
  map.FindOrAdd("imp") += 2;
  map.FindOrAdd("ORC") += 2;
  CHECK(pairs(map) == "orc=3,imp=2");
}

TEST_CASE("a const map is read by key or by value") {
  const Levels map{{"orc", 1}, {"imp", 2}};
  CHECK(map["ORC"] == 1);
  CHECK(map.FindRef("imp") == 2);
  CHECK(map.Find("imp") == &map.FindChecked("imp"));
  REQUIRE(map.FindKey(2) != nullptr);
  CHECK(*map.FindKey(2) == "imp");
}

TEST_CASE("removal hands back the value, and a miss touches nothing") {
  Levels map{{"orc", 1}, {"imp", 2}, {"elf", 3}};
  int32 value = -1;
  CHECK_FALSE(map.RemoveAndCopyValue("bat", value));
  CHECK(value == -1);
  CHECK(map.RemoveAndCopyValue("orc", value));
  CHECK(value == 1);
  CHECK(map.FindAndRemoveChecked("imp") == 2);
  CHECK(map.Remove("imp") == 0);
  CHECK(pairs(map) == "elf=3");
}

TEST_CASE("Append adds in order, and empties only a map that was moved") {
  Levels map{{"a", 1}, {"b", 2}};
  Levels other{{"c", 3}, {"a", 4}};
  SUBCASE("copied") {
    map.Append(other);
    CHECK(pairs(other) == "c=3,a=4");
  }
  SUBCASE("moved") {
    map.Append(MoveTemp(other));
    CHECK(other.IsEmpty());
  }
  CHECK(pairs(map) == "a=4,b=2,c=3");
}

TEST_CASE("the generated arrays replace what was there") {
  const Levels map{{"b", 1}, {"a", 2}};
  TArray<FString> keys{"old"};
  TArray<int32> values{9};
  map.GenerateKeyArray(keys);
  map.GenerateValueArray(values);
  CHECK(listed(keys) == "b,a");
  CHECK(listed(values) == "1,2");
}

TEST_CASE("a sort sets the order of iteration") {
  Levels map{{"b", 3}, {"C", 2}, {"a", 1}};
  map.KeySort();
  CHECK(pairs(map) == "a=1,b=3,C=2");
  map.ValueSort(std::greater{});
  CHECK(pairs(map) == "b=3,C=2,a=1");
  CHECK(map["a"] == 1);
}

TEST_CASE("an iterator reads keys, changes values and removes pairs") {
  Levels map{{"orc", 1}, {"imp", 2}};
  for (auto it = map.CreateIterator(); it; ++it) {
    it.Value() *= 10;
    if (it.Key() == "orc") it.RemoveCurrent();
  }
  CHECK(pairs(map) == "imp=20");
}

TEST_CASE("a map's own value is a safe argument, even when it grows") {
  TMap<int32, std::string> map{{0, long_text(0)}};
  for (int32 key = 1; key < 200; ++key) map.Add(key, map[key - 1]);
  CHECK(map[199] == long_text(0));
}

TEST_CASE("a key needs only == and a GetTypeHash beside it") {
  const TMap<Cell, int32> map{{{1, 2}, 10}, {{2, 1}, 20}};
  CHECK(map[Cell{1, 2}] == 10);
  CHECK(map[Cell{2, 1}] == 20);
}

TEST_CASE("KeyFuncs can look a pair up by a part of its key") {
  const TMap<Cell, int32, FDefaultSetAllocator, ByColumn> map{{{1, 2}, 10}, {{1, 3}, 20}};
  CHECK(map.Num() == 1);
  CHECK(map[1] == 20);
}

TEST_CASE("random edits agree with std::map, on keys that differ only in their high bits") {
  Dice dice(8);
  TMap<int64, std::string> map;
  std::map<int64, std::string> model;
  for (int32 step = 0; step < 20'000; ++step) {
    const int64 key = int64{dice.below(1500)} << 40;
    REQUIRE(map.FindRef(key) == (model.contains(key) ? model.at(key) : ""));
    if (step == 15'000) {
      map.Reset();
      model.clear();
    } else if (dice.below(3) == 0) {
      REQUIRE(map.Remove(key) == static_cast<int32>(model.erase(key)));
    } else {
      model[key] = map.Add(key, long_text(step));
    }
  }
  CHECK(map.Num() == std::ssize(model));
  for (const auto& [key, value] : map) REQUIRE(value == model.at(key));
}

TEST_CASE("a pair whose key is read from its value can be taken out") {
  struct ByValue : BaseKeyFuncs<TPair<int32, FString>, FString> {
    static KeyInitType GetSetKey(ElementInitType pair) { return pair.Value; }
    static bool Matches(KeyInitType a, KeyInitType b) { return a == b; }
    static uint32 GetKeyHash(KeyInitType key) { return GetTypeHash(key); }
  };
  TMap<int32, FString, FDefaultSetAllocator, ByValue> map{{1, "orc"}};
  CHECK(map.FindAndRemoveChecked("ORC").Equals("orc"));
  CHECK(map.IsEmpty());
}

}  // namespace
}  // namespace lasthit
