// What TMap and TMultiMap share: everything that treats the pairs as a sequence.
#pragma once

#include <lasthit/containers/array.hpp>
#include <lasthit/containers/key_funcs.hpp>

namespace lasthit {

/// Holds the place of Unreal's allocator parameter, so that KeyFuncs stays the fourth.
struct FDefaultSetAllocator {};

namespace Detail {

template <typename K, typename V, typename PairsType>
class TMapBase {
 public:
  using ElementType = TPair<K, V>;
  using value_type = ElementType;

  int32 Num() const { return Pairs.Num(); }
  bool IsEmpty() const { return Pairs.IsEmpty(); }
  /// The number of slots, holes included.
  int32 GetMaxIndex() const { return Pairs.GetMaxIndex(); }
  void Empty(int32 Slack = 0) { Pairs.Empty(Slack); }
  void Reset() { Pairs.Reset(); }
  void Reserve(int32 Number) { Pairs.Reserve(Number); }
  void Shrink() { Pairs.Shrink(); }
  void Compact() { Pairs.Compact(); }
  void CompactStable() { Pairs.CompactStable(); }

  /// The first key with this value, or null. O(n).
  const K* FindKey(typename TLookup<V>::Type Value) const {
    for (const ElementType& Pair : Pairs) {
      if (Pair.Value == Value) return &Pair.Key;
    }
    return nullptr;
  }
  /// These two replace the contents of Out, in the order of iteration.
  template <typename Allocator>
  void GenerateKeyArray(TArray<K, Allocator>& Out) const {
    Out = Column<Allocator>(&ElementType::Key);
  }
  template <typename Allocator>
  void GenerateValueArray(TArray<V, Allocator>& Out) const {
    Out = Column<Allocator>(&ElementType::Value);
  }

  /// These two remove every hole, and set the order of iteration.
  template <typename P = FLess>
  void KeySort(P Less = {}) {
    SortBy(&ElementType::Key, Less);
  }
  template <typename P = FLess>
  void ValueSort(P Less = {}) {
    SortBy(&ElementType::Value, Less);
  }

  // A pair's Key must not be changed through an iterator.
  auto CreateIterator() { return Pairs.CreateIterator(); }
  auto CreateConstIterator() const { return Pairs.CreateConstIterator(); }
  auto begin() { return Pairs.begin(); }
  auto end() { return Pairs.end(); }
  auto begin() const { return Pairs.begin(); }
  auto end() const { return Pairs.end(); }
  std::size_t size() const { return Pairs.size(); }

 protected:
  PairsType Pairs;

 private:
  template <typename Allocator, typename T>
  TArray<T, Allocator> Column(T ElementType::* Member) const {
    TArray<T, Allocator> Items;
    Items.Reserve(Num());
    for (const ElementType& Pair : Pairs) Items.Add(Pair.*Member);
    return Items;
  }
  template <typename T, typename P>
  void SortBy(T ElementType::* Member, P& Less) {
    Pairs.Sort([Member, Before = ByPointee(Less)](const ElementType& A, const ElementType& B) {
      return Before(A.*Member, B.*Member);
    });
  }
};

}  // namespace Detail
}  // namespace lasthit
