#include <map>
#include <memory>
#include <set>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

using Tags = TMultiMap<int32, std::string>;
using TagModel = std::multimap<int32, std::string>;

/// A key that counts how often it is compared.
struct CountedKey {
  int64* comparisons = nullptr;

  friend bool operator==(CountedKey a, CountedKey /*b*/) { return ++*a.comparisons > 0; }
  friend uint32 GetTypeHash(CountedKey /*key*/) { return 1; }
};

void rearrange(Tags& map, Dice& dice) {
  switch (dice.below(6)) {
    case 0:
      map.Shrink();
      break;
    case 1:
      map.Compact();
      break;
    case 2:
      map.KeySort();
      break;
    case 3:
      map.ValueSort();
      break;
    case 4:
      map.Reserve(dice.below(300));
      break;
    default:
      map = Tags(map);
  }
}

void change_both(Tags& map, TagModel& model, Dice& dice) {
  const int32 key = dice.below(25);
  const std::string value = long_text(dice.below(4));
  const auto same = [&](const auto& pair) { return pair.first == key && pair.second == value; };
  const auto found = std::ranges::find_if(model, same);
  const bool present = found != model.end();
  REQUIRE((map.FindPair(key, value) != nullptr) == present);
  switch (dice.below(12)) {
    case 0:
      REQUIRE(map.Remove(key) == static_cast<int32>(model.erase(key)));
      break;
    case 1:
      REQUIRE(map.Remove(key, value) == static_cast<int32>(std::erase_if(model, same)));
      break;
    case 2:
      REQUIRE(map.RemoveSingle(key, value) == (present ? 1 : 0));
      if (present) model.erase(found);
      break;
    case 3:
      map.AddUnique(key, value);
      if (!present) model.emplace(key, value);
      break;
    case 4:
      rearrange(map, dice);
      break;
    default:
      map.Add(key, value);
      model.emplace(key, value);
  }
}

void require_same_values(const Tags& map, const TagModel& model, int32 key) {
  TArray<std::string> found;
  map.MultiFind(key, found);
  std::multiset<std::string> expected;
  for (auto [at, end] = model.equal_range(key); at != end; ++at) expected.insert(at->second);
  REQUIRE(std::multiset<std::string>(found.begin(), found.end()) == expected);
  REQUIRE(map.Num(key) == std::ssize(expected));
  REQUIRE(map.Contains(key) == model.contains(key));
}

TEST_CASE("TMultiMap agrees with std::multimap over random operations") {
  Dice dice(11);
  Tags map;
  TagModel model;
  for (int32 step = 1; step <= 5000; ++step) {
    change_both(map, model, dice);
    REQUIRE(map.size() == model.size());
    require_same_values(map, model, dice.below(25));
    if (step % 1000 != 0) continue;
    step % 2000 == 0 ? map.Empty(3) : map.Reset();
    model.clear();
  }
}

TEST_CASE("TMultiMap fills the hole that was freed last, and MultiFind appends in that order") {
  TMultiMap<FString, int32> map;
  for (int32 value = 1; value <= 10; ++value) map.Add("k", value);
  for (const int32 value : {2, 4, 6, 8, 10}) map.RemoveSingle("K", value);
  CHECK(map.GetMaxIndex() == 10);
  for (const int32 value : {2, 4, 6, 8, 10}) map.Add("k", value);
  TArray<int32> values{0};
  map.MultiFind("k", values, true);
  CHECK(listed(values) == "0,1,10,3,8,5,6,7,4,9,2");
}

TEST_CASE("TMultiMap takes its own keys and values as arguments") {
  TMultiMap<FString, FString> map{{"a", "x"}, {"a", "y"}, {"a", "x"}, {"a", "x"}};
  CHECK(exact(map.Add(map.begin()->Key, map.begin()->Value)) == "x");
  const auto& middle = *std::next(map.begin(), 2);
  CHECK(map.Remove(middle.Key, middle.Value) == 4);
  map.Add("a");
  CHECK(map.Remove(map.begin()->Key) == 2);
}

TEST_CASE("TMultiMap keeps a key's other values through RemoveCurrent and a move") {
  TMultiMap<int32, std::unique_ptr<int32>> map;
  for (int32 value = 0; value < 5; ++value) map.Add(7, std::make_unique<int32>(value));
  for (auto it = map.CreateIterator(); it; ++it) {
    if (*it.Value() != 1) it.RemoveCurrent();
  }
  const auto moved = std::exchange(map, {});
  REQUIRE(moved.Num(7) == 1);
  CHECK(**moved.Find(7) == 1);
  CHECK(moved.Find(8) == nullptr);
}

TEST_CASE("TMultiMap compares a key once an operation, however many values it has") {
  constexpr int32 count = 2000;
  int64 comparisons = 0;
  const CountedKey key{&comparisons};
  TMultiMap<CountedKey, int32> map;
  for (int32 value = 0; value < count; ++value) map.Add(key, value);
  for (int32 value = count - 1; value >= 0; --value) map.RemoveSingle(key, value);
  CHECK(map.IsEmpty());
  CHECK(comparisons <= 2 * count);
}

}  // namespace
}  // namespace lasthit
