// TMap: a TSet of pairs that is searched by their keys, with a set's costs and order.
// Keys and values are taken by value, so one that lives in the map itself is safe to pass.
#pragma once

#include <lasthit/containers/detail/map_base.hpp>
#include <lasthit/containers/set.hpp>

namespace lasthit {

template <typename K, typename V, typename Allocator = FDefaultSetAllocator,
          typename KeyFuncs = TDefaultMapKeyFuncs<K, V>>
class TMap : public Detail::TMapBase<K, V, TSet<TPair<K, V>, KeyFuncs>> {
  static_assert(std::is_same_v<Allocator, FDefaultSetAllocator>,
                "KeyFuncs is the fourth parameter");
  using KeyInitType = typename KeyFuncs::KeyInitType;

 public:
  TMap() = default;
  TMap(std::initializer_list<TPair<K, V>> Items) { this->Pairs.Append(Items); }

  /// A pair with the same key is replaced in its slot, key and value.
  V& Add(K Key, V Value) { return Store({std::move(Key), std::move(Value)}); }
  V& Add(K Key) { return Store({std::move(Key), V()}); }
  template <typename KeyArg = K, typename... ValueArgs>
  V& Emplace(KeyArg&& Key, ValueArgs&&... Value) {
    return Store({K(std::forward<KeyArg>(Key)), V(std::forward<ValueArgs>(Value)...)});
  }
  void Append(const TMap& Other) { this->Pairs.Append(Other.Pairs); }
  /// Leaves Other empty.
  void Append(TMap&& Other) { this->Pairs.Append(std::move(Other.Pairs)); }

  bool Contains(KeyInitType Key) const { return this->Pairs.Contains(Key); }
  [[gnu::always_inline]] void Prefetch(KeyInitType Key) const { this->Pairs.Prefetch(Key); }
  const V* Find(KeyInitType Key) const {
    const TPair<K, V>* Pair = this->Pairs.Find(Key);
    return Pair != nullptr ? &Pair->Value : nullptr;
  }
  V* Find(KeyInitType Key) { return const_cast<V*>(std::as_const(*this).Find(Key)); }
  /// A missing key stops the program.
  const V& FindChecked(KeyInitType Key) const {
    const V* Value = Find(Key);
    Detail::Check(Value != nullptr, "TMap::FindChecked", "the key is not in the map");
    return *Value;
  }
  V& FindChecked(KeyInitType Key) { return const_cast<V&>(std::as_const(*this).FindChecked(Key)); }
  const V& operator[](KeyInitType Key) const { return FindChecked(Key); }
  V& operator[](KeyInitType Key) { return FindChecked(Key); }
  /// A copy of the value, or a default one. Adds nothing.
  V FindRef(KeyInitType Key) const {
    const V* Value = Find(Key);
    return Value != nullptr ? *Value : V();
  }
  V& FindOrAdd(K Key) { return FindOrAdd(std::move(Key), V()); }
  /// Initial is used only if the key is missing.
  V& FindOrAdd(K Key, V Initial) {
    TPair<K, V> Pair{std::move(Key), std::move(Initial)};
    V* Value = Find(KeyFuncs::GetSetKey(Pair));
    return Value != nullptr ? *Value : Store(std::move(Pair));
  }
  /// Makes a K from a literal or a view only if it has to be added.
  template <typename TextType>
    requires std::is_same_v<KeyFuncs, TDefaultMapKeyFuncs<K, V>> &&
             (!std::is_reference_v<KeyInitType>) &&
             std::is_convertible_v<const TextType&, KeyInitType>
  V& FindOrAdd(const TextType& Key) {
    V* Value = Find(Key);
    return Value != nullptr ? *Value : Add(K(Key));
  }

  /// Replaces the contents of Out, a TArray or a TSet, with the keys, and counts them.
  int32 GetKeys(auto& Out) const {
    std::remove_reference_t<decltype(Out)> Keys;
    Keys.Reserve(this->Num());
    for (const TPair<K, V>& Pair : *this) Keys.Add(Pair.Key);
    return (Out = std::move(Keys)).Num();
  }

  /// Returns how many went: 0 or 1.
  int32 Remove(KeyInitType Key) { return this->Pairs.Remove(Key); }
  V FindAndRemoveChecked(KeyInitType Key) {
    const FSetElementId ElementId = this->Pairs.FindId(Key);
    Detail::Check(ElementId.IsValidId(), "TMap::FindAndRemoveChecked", "the key is not in the map");
    return this->Pairs.Extract(ElementId).Value;
  }
  /// Leaves Out alone if the key is missing.
  bool RemoveAndCopyValue(KeyInitType Key, V& Out) {
    if (!Contains(Key)) return false;
    Out = FindAndRemoveChecked(Key);
    return true;
  }

 private:
  V& Store(TPair<K, V>&& Pair) { return this->Pairs[this->Pairs.Add(std::move(Pair))].Value; }
};

}  // namespace lasthit
