// Ways to know the lowest 100. Each takes changes of HP, where 0 means dead, and at the end of a
// tick has the lowest 100 at hand, in no set order. A monster's id is its slot.
#pragma once

#include <absl/container/btree_set.h>

#include <vector>

#include "server/world/index/ranking.hpp"

namespace lasthit::bench {

inline constexpr int32 k = 100;

/// The peers pack (hp, id) into 64 bits, which the full ranges of the protocol would not allow.
using Key = uint64;
inline Key key_of(Hp hp, Slot slot) {
  return (static_cast<Key>(hp) << 24) | static_cast<Key>(slot);
}
inline std::size_t slot_of(Key key) { return key & 0xFFFFFF; }

class BareWrites {
 public:
  explicit BareWrites(std::vector<Hp> hp) : hp_(std::move(hp)) {}
  void set(Slot slot, Hp hp) { exchange(slot, hp); }
  void end_tick() {}

 protected:
  Hp exchange(Slot slot, Hp hp) { return std::exchange(hp_[static_cast<std::size_t>(slot)], hp); }
  void for_each_living(auto use) const {
    Slot slot = 0;
    for (const Hp hp : hp_) {
      if (hp > 0) use(key_of(hp, slot));
      ++slot;
    }
  }

 private:
  std::vector<Hp> hp_;
};

template <bool SortsAll>
class Gatherer : public BareWrites {
 public:
  using BareWrites::BareWrites;
  void end_tick() {
    keys_.clear();
    for_each_living([this](Key key) { keys_.push_back(key); });
    if (SortsAll) {
      std::sort(keys_.begin(), keys_.end());
    } else {
      std::nth_element(keys_.begin(), keys_.begin() + k, keys_.end());
    }
  }
  std::vector<Key> lowest() const { return {keys_.begin(), keys_.begin() + k}; }

 private:
  std::vector<Key> keys_;
};

class HeapRescan : public BareWrites {
 public:
  using BareWrites::BareWrites;
  void end_tick() {
    heap_.assign(k, ~Key{0});
    Key top = ~Key{0};
    for_each_living([&](Key key) {
      if (key >= top) [[likely]] {
        return;
      }
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.back() = key;
      std::push_heap(heap_.begin(), heap_.end());
      top = heap_.front();
    });
  }
  std::vector<Key> lowest() const { return heap_; }

 private:
  std::vector<Key> heap_;
};

class BTree : public BareWrites {
 public:
  explicit BTree(std::vector<Hp> hp) : BareWrites(std::move(hp)) {
    for_each_living([this](Key key) { keys_.insert(key); });
  }
  void set(Slot slot, Hp hp) {
    if (const Hp before = exchange(slot, hp); before > 0) keys_.erase(key_of(before, slot));
    if (hp > 0) keys_.insert(key_of(hp, slot));
  }
  std::vector<Key> lowest() const { return {keys_.begin(), std::next(keys_.begin(), k)}; }

 private:
  absl::btree_set<Key> keys_;
};

/// A max-heap of the lowest k, and a min-heap of everyone else. The dead sink to the far end.
class TwoHeaps {
 public:
  explicit TwoHeaps(const std::vector<Hp>& hp) : places_(hp.size()) {
    for (const Hp each : hp) rest_.Add(key_of(each, rest_.Num()));
    rest_.Sort();
    low_.Append(rest_.GetData(), k);
    rest_.RemoveAt(0, k);
    low_.Heapify(std::greater<>(), note(~0));
    rest_.Heapify(std::less<>(), note(0));
  }
  void set(Slot slot, Hp hp) {
    const Key key = key_of(hp > 0 ? hp : Hp{1} << 39, slot);
    if (const int32 place = places_[static_cast<std::size_t>(slot)]; place < 0) {
      low_.HeapReplaceAt(~place, key, std::greater<>(), note(~0));
    } else {
      rest_.HeapReplaceAt(place, key, std::less<>(), note(0));
    }
    if (const Key highest = low_.HeapTop(); rest_.HeapTop() < highest) {
      low_.HeapReplaceAt(0, rest_.HeapTop(), std::greater<>(), note(~0));
      rest_.HeapReplaceAt(0, highest, std::less<>(), note(0));
    }
  }
  void end_tick() {}
  std::vector<Key> lowest() const { return {low_.begin(), low_.end()}; }

 private:
  struct NotePlace {
    void operator()(Key key, int32 index) const { places[slot_of(key)] = index ^ flip; }
    int32* places;
    int32 flip;
  };
  NotePlace note(int32 flip) { return {places_.data(), flip}; }

  TArray<Key> low_;
  TArray<Key> rest_;
  std::vector<int32> places_;  ///< Complemented for the low heap.
};

class HeapAndReserve {
 public:
  explicit HeapAndReserve(const std::vector<Hp>& hp) {
    for (const Hp each : hp) {
      const Slot slot = columns_.id.Add(columns_.id.size());
      columns_.hp.Add(0);
      ranking_.slot_added();
      set(slot, each);
    }
  }
  HeapAndReserve(const HeapAndReserve&) = delete;
  HeapAndReserve& operator=(const HeapAndReserve&) = delete;

  void set(Slot slot, Hp hp) {
    ranking_.hp_changed(slot, std::exchange(columns_.hp[slot], hp), hp);
  }
  void end_tick() { ranking_.heap(); }
  std::vector<Key> lowest() {
    std::vector<Key> keys;
    for (const RankKey key : ranking_.heap()) keys.push_back(key_of(key.hp(), key.slot()));
    return keys;
  }

 private:
  Columns columns_;
  Ranking ranking_{columns_, k};
};

}  // namespace lasthit::bench
