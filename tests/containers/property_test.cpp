// Random scripts, each played on a container and on its standard peer.
#include <map>
#include <queue>
#include <unordered_map>

#include "tests/containers/scripts.hpp"

namespace lasthit {
namespace {

/// Keys that differ only in their high bits.
int64 wide_key(int32 number) { return int64{number} << 40; }

struct AllCollide : DefaultKeyFuncs<int64> {
  static uint32 GetKeyHash(int64 /*key*/) { return 7; }
};

template <typename V>
using CollidingPairs = TDefaultMapKeyFuncs<int64, V, AllCollide>;

/// Changes that must leave the contents of a container with slots as they are.
template <typename Container>
void rearrange(Container& container, int32 choice) {
  switch (choice % 5) {
    case 0:
      container.Shrink();
      break;
    case 1:
      container.Compact();
      break;
    case 2:
      container.Reserve(choice);
      break;
    case 3:
      container = Container(container);
      break;
    default:
      if constexpr (requires { container.KeySort(); }) {
        container.KeySort();
      } else {
        container.Sort();
      }
  }
}

void play_array(const Script& script) {
  TArray<std::string> array;
  std::vector<std::string> model;
  for (const auto& [action, number, position] : script) {
    const std::string item = long_text(number);
    const int32 index = position % (array.Num() + 1);
    const auto place = model.begin() + index;
    const int32 span = std::min(number % 4, array.Num() - index);
    switch (place == model.end() ? -1 : action) {
      case 0:
        array.RemoveAt(index, span);
        model.erase(place, place + span);
        break;
      case 1:
        array.RemoveAtSwap(index);
        std::iter_swap(place, model.end() - 1);
        model.pop_back();
        break;
      case 2:
        expect(array.Remove(item) == narrow(std::erase(model, item)));
        break;
      case 3:
        expect(array.Pop() == model.back());
        model.pop_back();
        break;
      case 4: {
        const std::vector<std::string> part(place, place + span);
        array.Append(array.GetData() + index, span);
        model.insert(model.end(), part.begin(), part.end());
        break;
      }
      case 5:
        array.SetNum(array.Num() + 2 - span);
        model.resize(model.size() + 2 - static_cast<std::size_t>(span));
        break;
      case 6:
        array.Shrink();
        break;
      case 7: {
        const auto found = std::ranges::find(model, item);
        expect(array.AddUnique(item) == found - model.begin());
        if (found == model.end()) model.push_back(item);
        break;
      }
      default:
        array.Insert(item, index);
        model.insert(place, item);
    }
    expect(std::ranges::equal(array, model) && array.Max() >= array.Num());
  }
}

void play_heap(const Script& script) {
  TArray<int32> heap;
  std::priority_queue<int32, std::vector<int32>, std::greater<>> model;
  const auto pop_both = [&] {
    int32 top = -1;
    heap.HeapPop(top);
    expect(top == model.top());
    model.pop();
  };
  for (const auto& [action, item, unused] : script) {
    if (action == 0 && !model.empty()) {
      pop_both();
    } else {
      expect(heap[heap.HeapPush(item)] == item);
      model.push(item);
    }
    expect(heap.size() == model.size() && std::ranges::is_heap(heap, std::greater{}));
  }
  while (!model.empty()) pop_both();
}

template <typename Set>
void play_set(const Script& script) {
  Set set;
  std::unordered_map<int64, FSetElementId> model;
  for (const auto& [action, number, choice] : script) {
    const int64 key = wide_key(number);
    expect(set.FindId(key) == (model.contains(key) ? model.at(key) : FSetElementId()));
    if (action == 0) {
      rearrange(set, choice);
      for (auto& [kept, id] : model) expect(set[id = set.FindId(kept)] == kept);
    } else if (action < 5) {
      expect(set.Remove(key) == narrow(model.erase(key)));
    } else {
      bool was_in = false;
      const FSetElementId id = set.Add(key, &was_in);
      expect(was_in != model.emplace(key, id).second && model.at(key) == id);
    }
    expect(set.size() == model.size());
  }
}

template <typename Map>
void play_map(const Script& script) {
  Map map;
  std::unordered_map<int64, std::string> model;
  for (const auto& [action, number, choice] : script) {
    const int64 key = wide_key(number);
    expect(map.FindRef(key) == (model.contains(key) ? model.at(key) : ""));
    if (action == 0) {
      rearrange(map, choice);
    } else if (action == 1 && choice < 50) {
      map.Reset();
      model.clear();
    } else if (action == 2) {
      for (auto it = map.CreateIterator(); it; ++it) {
        if (it.Key() == key) it.RemoveCurrent();
      }
      model.erase(key);
    } else if (action < 6) {
      expect(map.Remove(key) == narrow(model.erase(key)));
    } else if (action < 8) {
      expect((map.FindOrAdd(key) += '+') == (model[key] += '+'));
    } else {
      expect(map.Add(key, long_text(choice)) == (model[key] = long_text(choice)));
    }
    expect(map.size() == model.size());
  }
  for (const auto& [key, value] : map) expect(model.at(key) == value);
  for (const auto& [key, value] : model) expect(map.FindRef(key) == value);
}

using MultiModel = std::multimap<int64, int32>;

/// Erases up to `most` pairs with this key and value, and counts them.
int32 erase_pairs(MultiModel& model, const MultiModel::value_type& pair, int32 most) {
  int32 erased = 0;
  return narrow(
      std::erase_if(model, [&](const auto& other) { return other == pair && erased++ < most; }));
}

void expect_same_values(const auto& map, const MultiModel& model, int64 key) {
  TArray<int32> values;
  map.MultiFind(key, values);
  const auto [first, last] = model.equal_range(key);
  std::vector<int32> expected;
  for (auto it = first; it != last; ++it) expected.push_back(it->second);
  expect(std::ranges::is_permutation(values, expected) && map.Num(key) == values.Num());
}

template <typename Map>
void play_multi_map(const Script& script) {
  Map map;
  MultiModel model;
  for (const auto& [action, number, choice] : script) {
    const MultiModel::value_type pair(wide_key(number % 24), choice % 4);
    const auto [key, value] = pair;
    const bool has_pair = std::ranges::find(model, pair) != model.end();
    expect((map.FindPair(key, value) != nullptr) == has_pair);
    switch (action) {
      case 0:
        rearrange(map, choice);
        break;
      case 1:
        expect(map.Remove(key) == narrow(model.erase(key)));
        break;
      case 2:
        expect(map.Remove(key, value) == erase_pairs(model, pair, INT32_MAX));
        break;
      case 3:
      case 4:
        expect(map.RemoveSingle(key, value) == erase_pairs(model, pair, 1));
        break;
      case 5:
        map.AddUnique(key, value);
        if (!has_pair) model.insert(pair);
        break;
      default:
        map.Add(key, value);
        model.insert(pair);
    }
    expect(map.size() == model.size());
    expect_same_values(map, model, key);
  }
  for (const auto& pair : map) expect_same_values(map, model, pair.Key);
}

TEST_CASE("an array agrees with std::vector") { CHECK(holds_for_scripts(12, play_array)); }

TEST_CASE("a heap agrees with std::priority_queue") { CHECK(holds_for_scripts(3, play_heap)); }

TEST_CASE("a set keeps each item's id, whatever its hash") {
  CHECK(holds_for_scripts(14, play_set<TSet<int64>>));
  CHECK(holds_for_scripts(14, play_set<TSet<int64, AllCollide>>));
}

TEST_CASE("a map agrees with std::unordered_map, whatever its hash") {
  using Colliding = TMap<int64, std::string, FDefaultSetAllocator, CollidingPairs<std::string>>;
  CHECK(holds_for_scripts(14, play_map<TMap<int64, std::string>>));
  CHECK(holds_for_scripts(14, play_map<Colliding>));
}

TEST_CASE("a multimap agrees with std::multimap, whatever its hash") {
  using Colliding = TMultiMap<int64, int32, FDefaultSetAllocator, CollidingPairs<int32>>;
  CHECK(holds_for_scripts(16, play_multi_map<TMultiMap<int64, int32>>));
  CHECK(holds_for_scripts(16, play_multi_map<Colliding>));
}

}  // namespace
}  // namespace lasthit
