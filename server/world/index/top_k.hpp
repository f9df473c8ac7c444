// The first `count` of a stream of keys, in O(1) a key on average. Keys pile up unsorted; when
// there are twice too many, the worse half goes and the last one kept becomes the cut-off. A
// handful is kept sorted instead, which is cheaper and gives the tightest cut-off.
#pragma once

#include <lasthit/containers/array.hpp>
#include <optional>

namespace lasthit {

template <typename Key>
class TopK {
 public:
  explicit TopK(int32 count) : count_(count) { keys_.Reserve(std::min(2 * count, 2 * handful)); }

  /// No key that comes after this one can be among the first. Null until one is known.
  const Key* cut_off() const { return cut_off_ ? &*cut_off_ : nullptr; }

  bool wants(const Key& key) const { return !cut_off_ || !(*cut_off_ < key); }
  void offer(const Key& key) {
    if (!wants(key)) return;
    if (count_ <= handful) {
      insert_in_order(key);
    } else if (keys_.Add(key) + 1 == 2 * count_) {
      cut();
    }
  }

  /// The first `count`, or all if there were fewer, in no set order.
  TArray<Key> take() {
    if (keys_.Num() > count_) cut();
    return MoveTemp(keys_);
  }

 private:
  static constexpr int32 handful = 16;

  void insert_in_order(const Key& key) {
    if (keys_.Num() < count_) keys_.Add(key);
    Key* place = &keys_.Last();
    for (; place != keys_.GetData() && key < place[-1]; --place) *place = place[-1];
    *place = key;
    if (keys_.Num() == count_) cut_off_ = keys_.Last();
  }

  void cut() {
    std::nth_element(keys_.begin(), keys_.begin() + count_ - 1, keys_.end());
    keys_.SetNum(count_);
    cut_off_ = keys_.Last();
  }

  int32 count_;
  TArray<Key> keys_;
  std::optional<Key> cut_off_;
};

}  // namespace lasthit
