// The containers beside their peers. Keys are random, and are looked up in another order than they
// were added in, so that TMap gains nothing from keeping its pairs in that order.
#include <absl/container/flat_hash_map.h>

#include <lasthit/containers.hpp>
#include <unordered_map>

#include "tests/bench/suite.hpp"

// Boost has a flat map from 1.81.
#if __has_include(<boost/unordered/unordered_flat_map.hpp>)
#include <boost/unordered/unordered_flat_map.hpp>
#define LASTHIT_HAS_BOOST_FLAT_MAP
#endif

namespace lasthit::bench {
namespace {

using Keys = std::vector<uint64>;
using State = benchmark::State;

/// Gives TMap the names that its peers share.
struct Ours {
  void insert_or_assign(uint64 key, uint64 value) { map.Add(key, value); }
  std::size_t erase(uint64 key) { return static_cast<std::size_t>(map.Remove(key)); }
  TMap<uint64, uint64> map;
};

uint64 value_or_zero(const Ours& ours, uint64 key) {
  const uint64* value = ours.map.Find(key);
  return value != nullptr ? *value : 0;
}
uint64 value_or_zero(const auto& map, uint64 key) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : 0;
}

Keys random_keys(const State& state, uint64 seed = 1) {
  Keys keys(static_cast<std::size_t>(state.range()));
  std::ranges::generate(keys, std::mt19937_64(seed));
  return keys;
}

Keys high_bit_keys(const State& state) {
  Keys keys(static_cast<std::size_t>(state.range()));
  std::ranges::generate(keys, [next = uint64{0}]() mutable { return next++ << 44; });
  return keys;
}

Keys shuffled(Keys keys) {
  std::ranges::shuffle(keys, std::mt19937_64(3));
  return keys;
}

template <typename Map>
Map map_of(const Keys& keys) {
  Map map;
  for (const uint64 key : keys) map.insert_or_assign(key, uint64{1});
  return map;
}

template <typename Map>
void find_each(State& state, const Keys& stored, const Keys& sought, std::size_t hits) {
  const Map map = map_of<Map>(stored);
  while (state.KeepRunning()) {
    uint64 found = 0;
    for (const uint64 key : sought) found += value_or_zero(map, key);
    require(found == hits, "the map finds just what was added");
    benchmark::ClobberMemory();
  }
}

template <typename Map>
void find_all(State& state, const Keys& keys) {
  find_each<Map>(state, keys, shuffled(keys), keys.size());
}

template <typename Map>
void add_all(State& state, const Keys& keys) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(map_of<Map>(keys));
}

template <typename Map>
void remove_all(State& state) {
  const Keys keys = random_keys(state);
  const Keys order = shuffled(keys);
  Map map;
  while (state.KeepRunning()) {
    state.PauseTiming();
    map = map_of<Map>(keys);
    state.ResumeTiming();
    std::size_t removed = 0;
    for (const uint64 key : order) removed += map.erase(key);
    require(removed == keys.size(), "every key is removed");
  }
}

void add(const std::string& name, void (*run)(State&)) {
  benchmark::RegisterBenchmark(name.c_str(), run)->Arg(10'000)->Arg(1'000'000);
}

template <typename Map>
void add_map(const std::string& name) {
  add("hit/" + name, [](State& state) { find_all<Map>(state, random_keys(state)); });
  add("miss/" + name,
      [](State& state) { find_each<Map>(state, random_keys(state), random_keys(state, 2), 0); });
  add("add/" + name, [](State& state) { add_all<Map>(state, random_keys(state)); });
  add("remove/" + name, remove_all<Map>);
}

// Arrays and heaps.

using Array = TArray<uint64>;

void push(Array& array, uint64 item) { array.Add(item); }
void push(Keys& array, uint64 item) { array.push_back(item); }
void append(Array& array, const uint64* items, int32 count) { array.Append(items, count); }
void append(Keys& array, const uint64* items, int32 count) {
  array.insert(array.end(), items, items + count);
}
void heap_push(Array& heap, uint64 item) { heap.HeapPush(item); }
void heap_push(Keys& heap, uint64 item) {
  heap.push_back(item);
  std::push_heap(heap.begin(), heap.end(), std::greater<>());
}
void heap_pop(Array& heap) { heap.HeapPopDiscard(); }
void heap_pop(Keys& heap) {
  std::pop_heap(heap.begin(), heap.end(), std::greater<>());
  heap.pop_back();
}

template <typename Sequence, void (*put)(Sequence&, uint64)>
Sequence filled(const Keys& items) {
  Sequence sequence;
  for (const uint64 item : items) put(sequence, item);
  return sequence;
}

template <typename Sequence, void (*put)(Sequence&, uint64)>
void put_all(State& state) {
  const Keys items = random_keys(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(filled<Sequence, put>(items));
}

template <typename Sequence>
void append_all(State& state) {
  const Keys items = random_keys(state);
  while (state.KeepRunning()) {
    Sequence sequence;
    for (std::size_t at = 0; at < items.size(); at += 1'000) append(sequence, &items[at], 1'000);
    benchmark::DoNotOptimize(sequence);
  }
}

template <typename Sequence>
void iterate(State& state) {
  const auto sequence = filled<Sequence, push>(random_keys(state));
  while (state.KeepRunning()) {
    uint64 sum = 0;
    for (const uint64 item : sequence) sum += item;
    benchmark::DoNotOptimize(sum);
  }
}

template <typename Sequence>
void pop_all(State& state) {
  const auto full = filled<Sequence, heap_push>(random_keys(state));
  while (state.KeepRunning()) {
    Sequence heap = full;
    bool rising = true;
    for (uint64 last = 0; heap.size() > 0; heap_pop(heap)) {
      rising &= std::exchange(last, *heap.begin()) <= *heap.begin();
    }
    require(rising, "a heap pops in rising order");
  }
}

template <typename Sequence>
void add_sequence(const std::string& name) {
  add("push/" + name, put_all<Sequence, push>);
  add("append/" + name, append_all<Sequence>);
  add("iterate/" + name, iterate<Sequence>);
  add("heap_push/" + name, put_all<Sequence, heap_push>);
  add("heap_pop/" + name, pop_all<Sequence>);
}

}  // namespace

std::vector<Goal> declare_suite() {
  add_map<Ours>("TMap");
  add_map<absl::flat_hash_map<uint64, uint64>>("absl");
#ifdef LASTHIT_HAS_BOOST_FLAT_MAP
  add_map<boost::unordered_flat_map<uint64, uint64>>("boost");
#endif
  add_map<std::unordered_map<uint64, uint64>>("std");
  add("hit/high_bits", [](State& state) { find_all<Ours>(state, high_bit_keys(state)); });
  add("add/high_bits", [](State& state) { add_all<Ours>(state, high_bit_keys(state)); });
  add_sequence<Array>("TArray");
  add_sequence<Keys>("std");

  std::vector<Goal> goals;
  const auto compare = [&](const std::string& work, const char* subject, Goal::Kind kind,
                           double bound, const char* peer) {
    for (const char* size : {"/10000", "/1000000"}) {
      goals.push_back({work + "/" + subject + size, kind, bound, work + "/" + peer + size});
    }
  };
  using enum Goal::Kind;
  for (const char* work : {"hit", "miss", "add", "remove"}) {
    compare(work, "TMap", TimesSlower, 1.2, "absl");
#ifdef LASTHIT_HAS_BOOST_FLAT_MAP
    compare(work, "TMap", TimesSlower, 1.2, "boost");
#endif
    compare(work, "TMap", TimesFaster, 2, "std");
  }
  for (const char* work : {"hit", "add"}) compare(work, "high_bits", TimesSlower, 1, "TMap");
  for (const char* work : {"push", "append", "iterate", "heap_push", "heap_pop"}) {
    compare(work, "TArray", TimesSlower, 1.1, "std");
  }
  return goals;
}

}  // namespace lasthit::bench
