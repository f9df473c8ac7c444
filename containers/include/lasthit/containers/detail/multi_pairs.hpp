// The storage of a TMultiMap. Pairs with equal keys form a doubly linked list, and the hash index
// holds only the newest of each list, so a key with many values costs no more than any other.
#pragma once

#include <lasthit/containers/detail/hash_index.hpp>
#include <lasthit/containers/key_funcs.hpp>
#include <lasthit/containers/sparse_array.hpp>

namespace lasthit::Detail {

template <typename T, typename KeyFuncs>
class TMultiPairs {
  using KeyInitType = typename KeyFuncs::KeyInitType;

 public:
  TMultiPairs() = default;
  TMultiPairs(const TMultiPairs&) = default;
  TMultiPairs(TMultiPairs&&) noexcept = default;
  TMultiPairs& operator=(const TMultiPairs& Other) {
    if (this != &Other) *this = TMultiPairs(Other);
    return *this;
  }
  TMultiPairs& operator=(TMultiPairs&&) noexcept = default;
  ~TMultiPairs() = default;

  int32 Num() const { return Elements.Num(); }
  bool IsEmpty() const { return Elements.IsEmpty(); }
  int32 GetMaxIndex() const { return Elements.GetMaxIndex(); }

  void Empty(int32 Slack) {
    CheckedCount(Slack, "TMultiMap::Empty");
    *this = TMultiPairs();
    Reserve(Slack);
  }
  void Reset() {
    Elements.Reset();
    Relink();
  }
  void Reserve(int32 Number) {
    Elements.Reserve(Number);
    Links.Reserve(Number);
    if (Number > Index.Room()) Reindex(Number);
  }
  void Shrink() {
    Elements.Shrink();
    Links.SetNum(GetMaxIndex());
    Links.Shrink();
    Reindex(Num());
  }
  void CompactStable() {
    if (Elements.CompactStable()) Relink();
  }
  void Compact() { CompactStable(); }
  template <typename P>
  void Sort(P Less) {
    Elements.Sort(Less);
    Relink();
  }

  T& Add(T Pair) {
    if (Num() == Index.Room()) Reindex(Index.Room() + 1);
    if (Num() == Links.Num()) Links.AddDefaulted();
    const int32 SlotIndex = Elements.Add(std::move(Pair));
    Link(SlotIndex);
    return Elements.GetUnchecked(SlotIndex);
  }
  void RemoveAt(int32 SlotIndex) {
    const T& Pair = Elements[SlotIndex];
    const FLink Gone = Links[SlotIndex];
    if (Gone.Newer != INDEX_NONE) {
      Links[Gone.Newer].Older = Gone.Older;
    } else {
      const uint64 Bits = BitsOf(Pair);
      const int32 Removed =
          Index.Remove(Bits, [SlotIndex](int32 Other) { return Other == SlotIndex; });
      Check(Removed == SlotIndex, "TMultiMap::Remove", "the pair's key was changed in place");
      if (Gone.Older != INDEX_NONE) Index.Add(Bits, Gone.Older);
    }
    if (Gone.Older != INDEX_NONE) Links[Gone.Older].Newer = Gone.Newer;
    Elements.RemoveAtUnchecked(SlotIndex);
  }

  /// These two walk the slots of one key, and end with INDEX_NONE.
  int32 Newest(KeyInitType Key) const { return Index.Find(KeyBits<KeyFuncs>(Key), HasKey(Key)); }
  int32 Older(int32 SlotIndex) const { return Links[SlotIndex].Older; }
  const T& operator[](int32 SlotIndex) const { return Elements[SlotIndex]; }

  auto CreateIterator() { return TSlotCursor(*this, Elements); }
  auto CreateConstIterator() const { return TSlotCursor(*this, Elements); }
  auto begin() { return Elements.begin(); }
  auto end() { return Elements.end(); }
  auto begin() const { return Elements.begin(); }
  auto end() const { return Elements.end(); }
  std::size_t size() const { return Elements.size(); }

 private:
  struct FLink {
    int32 Older = INDEX_NONE;
    int32 Newer = INDEX_NONE;
  };

  static uint64 BitsOf(const T& Pair) { return KeyBits<KeyFuncs>(KeyFuncs::GetSetKey(Pair)); }
  auto HasKey(const std::remove_reference_t<KeyInitType>& Key) const {
    return [this, &Key](int32 SlotIndex) {
      return KeyFuncs::Matches(KeyFuncs::GetSetKey(Elements.GetUnchecked(SlotIndex)), Key);
    };
  }
  /// Makes SlotIndex the newest of its key.
  void Link(int32 SlotIndex) {
    const T& Pair = Elements.GetUnchecked(SlotIndex);
    const uint64 Bits = BitsOf(Pair);
    const int32 Previous = Index.Remove(Bits, HasKey(KeyFuncs::GetSetKey(Pair)));
    Index.Add(Bits, SlotIndex);
    Links[SlotIndex] = {Previous, INDEX_NONE};
    if (Previous != INDEX_NONE) Links[Previous].Newer = SlotIndex;
  }
  void ResetIndex(int64 Room) { Index.Reset(static_cast<int32>(std::min<int64>(Room, MaxNum))); }
  /// Resizes the index, and keeps the lists.
  void Reindex(int64 Room) {
    ResetIndex(Room);
    for (auto It = Elements.CreateConstIterator(); It; ++It) {
      if (Links[It.GetIndex()].Newer == INDEX_NONE) Index.Add(BitsOf(*It), It.GetIndex());
    }
  }
  /// Builds the lists anew after the pairs have moved. A later slot counts as newer.
  void Relink() {
    ResetIndex(Index.Room());
    for (auto It = Elements.CreateConstIterator(); It; ++It) Link(It.GetIndex());
  }

  TSparseArray<T> Elements;
  TArray<FLink> Links;  ///< At least one for each slot.
  FHashIndex Index;     ///< Has room for every pair, so that Link and RemoveAt never allocate.
};

}  // namespace lasthit::Detail
