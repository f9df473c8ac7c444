// TMultiMap: a map in which a key may have many values, with TMap's slots and order.
// Add, Contains and Find are O(1) on average. The rest walk one key's values, newest first.
// A key or value that lives in the map itself is safe to pass.
#pragma once

#include <lasthit/containers/detail/map_base.hpp>
#include <lasthit/containers/detail/multi_pairs.hpp>

namespace lasthit {

template <typename K, typename V, typename Allocator = FDefaultSetAllocator,
          typename KeyFuncs = TDefaultMapKeyFuncs<K, V>>
class TMultiMap : public Detail::TMapBase<K, V, Detail::TMultiPairs<TPair<K, V>, KeyFuncs>> {
  static_assert(std::is_same_v<Allocator, FDefaultSetAllocator>,
                "KeyFuncs is the fourth parameter");
  using Super = Detail::TMapBase<K, V, Detail::TMultiPairs<TPair<K, V>, KeyFuncs>>;
  using KeyInitType = typename KeyFuncs::KeyInitType;
  using ValueInitType = typename TLookup<V>::Type;
  using Super::Pairs;

 public:
  TMultiMap() = default;
  TMultiMap(std::initializer_list<TPair<K, V>> Items) {
    for (const TPair<K, V>& Pair : Items) Pairs.Add(Pair);
  }

  V& Add(K Key, V Value) { return Pairs.Add({std::move(Key), std::move(Value)}).Value; }
  V& Add(K Key) { return Add(std::move(Key), V()); }
  /// Keeps an equal pair that is already there, and returns its value.
  V& AddUnique(K Key, V Value) {
    TPair<K, V> Pair{std::move(Key), std::move(Value)};
    V* Found = FindPair(KeyFuncs::GetSetKey(Pair), Pair.Value);
    return Found != nullptr ? *Found : Pairs.Add(std::move(Pair)).Value;
  }

  using Super::Num;
  int32 Num(KeyInitType Key) const {
    int32 Count = 0;
    ForEachSlot(Key, [&Count](int32 /*SlotIndex*/) { ++Count; });
    return Count;
  }
  bool Contains(KeyInitType Key) const { return Pairs.Newest(Key) != INDEX_NONE; }
  /// One of the key's values, or null.
  const V* Find(KeyInitType Key) const { return ValueAt(Pairs.Newest(Key)); }
  V* Find(KeyInitType Key) { return const_cast<V*>(std::as_const(*this).Find(Key)); }
  const V* FindPair(KeyInitType Key, ValueInitType Value) const {
    return ValueAt(Seek(Pairs.Newest(Key), Value));
  }
  V* FindPair(KeyInitType Key, ValueInitType Value) {
    return const_cast<V*>(std::as_const(*this).FindPair(Key, Value));
  }
  /// Appends the key's values to Out: in the order of iteration if asked, else in any order.
  template <typename OutAllocator>
  void MultiFind(KeyInitType Key, TArray<V, OutAllocator>& Out, bool bMaintainOrder = false) const {
    if (bMaintainOrder) {
      TArray<int32> Slots;
      ForEachSlot(Key, [&](int32 SlotIndex) { Slots.Add(SlotIndex); });
      Slots.Sort();
      for (const int32 SlotIndex : Slots) Out.Add(Pairs[SlotIndex].Value);
    } else {
      ForEachSlot(Key, [&](int32 SlotIndex) { Out.Add(Pairs[SlotIndex].Value); });
    }
  }

  /// Replaces the contents of Out, a TArray or a TSet, with each key once, and counts them.
  int32 GetKeys(auto& Out) const {
    std::remove_reference_t<decltype(Out)> Keys;
    TArray<bool> IsSeen;  // By the slot of a key's newest pair.
    IsSeen.SetNum(this->GetMaxIndex());
    for (const TPair<K, V>& Pair : *this) {
      if (!std::exchange(IsSeen[Pairs.Newest(KeyFuncs::GetSetKey(Pair))], true)) Keys.Add(Pair.Key);
    }
    return (Out = std::move(Keys)).Num();
  }

  // Each returns how many pairs went.

  int32 Remove(KeyInitType Key) {
    const int32 Before = Num();
    ForEachSlot(Key, [this](int32 SlotIndex) { Pairs.RemoveAt(SlotIndex); });
    return Before - Num();
  }
  int32 Remove(KeyInitType Key, ValueInitType Value) {
    const int32 First = Seek(Pairs.Newest(Key), Value);
    if (First == INDEX_NONE) return 0;
    const int32 Before = Num();
    const V& Wanted = Pairs[First].Value;  // Goes last, as Value may be one of the others.
    for (int32 SlotIndex = Seek(Pairs.Older(First), Wanted); SlotIndex != INDEX_NONE;) {
      Pairs.RemoveAt(std::exchange(SlotIndex, Seek(Pairs.Older(SlotIndex), Wanted)));
    }
    Pairs.RemoveAt(First);
    return Before - Num();
  }
  int32 RemoveSingle(KeyInitType Key, ValueInitType Value) {
    const int32 SlotIndex = Seek(Pairs.Newest(Key), Value);
    if (SlotIndex == INDEX_NONE) return 0;
    Pairs.RemoveAt(SlotIndex);
    return 1;
  }

 private:
  const V* ValueAt(int32 SlotIndex) const {
    return SlotIndex != INDEX_NONE ? &Pairs[SlotIndex].Value : nullptr;
  }
  /// The first slot with this value, from SlotIndex towards the oldest of its key.
  int32 Seek(int32 SlotIndex, ValueInitType Value) const {
    while (SlotIndex != INDEX_NONE && !(Pairs[SlotIndex].Value == Value))
      SlotIndex = Pairs.Older(SlotIndex);
    return SlotIndex;
  }
  /// Visit may remove the slot that it is given.
  void ForEachSlot(KeyInitType Key, auto Visit) const {
    for (int32 SlotIndex = Pairs.Newest(Key); SlotIndex != INDEX_NONE;) {
      Visit(std::exchange(SlotIndex, Pairs.Older(SlotIndex)));
    }
  }
};

}  // namespace lasthit
