// TSet: elements in a TSparseArray, found through a separate hash index. An element keeps its slot
// until it is removed, and iteration is by slot, so no order ever depends on a hash.
// Add, Find and Remove are O(1) on average. Growth invalidates references, but not ids.
#pragma once

#include <lasthit/containers/detail/hash_index.hpp>
#include <lasthit/containers/key_funcs.hpp>
#include <lasthit/containers/sparse_array.hpp>

namespace lasthit {

/// Names an element until it is removed, or its set is compacted or sorted.
class FSetElementId {
 public:
  FSetElementId() = default;
  static FSetElementId FromInteger(int32 Integer) { return FSetElementId(Integer); }

  bool IsValidId() const { return Index != INDEX_NONE; }
  int32 AsInteger() const { return Index; }
  friend bool operator==(FSetElementId, FSetElementId) = default;

 private:
  explicit FSetElementId(int32 InIndex) : Index(InIndex) {}
  int32 Index = INDEX_NONE;
};

template <typename T, typename KeyFuncs = DefaultKeyFuncs<T>>
class TSet {
  using KeyInitType = typename KeyFuncs::KeyInitType;

 public:
  using ElementType = T;
  using value_type = T;

  TSet() = default;
  TSet(std::initializer_list<T> Items) { Append(Items); }
  explicit TSet(const TArray<T>& Items) { Append(Items); }
  TSet(const TSet&) = default;
  TSet(TSet&&) noexcept = default;
  TSet& operator=(const TSet& Other) {
    if (this != &Other) *this = TSet(Other);
    return *this;
  }
  TSet& operator=(TSet&&) noexcept = default;
  ~TSet() = default;

  int32 Num() const { return Elements.Num(); }
  bool IsEmpty() const { return Elements.IsEmpty(); }
  /// The number of slots, holes included.
  int32 GetMaxIndex() const { return Elements.GetMaxIndex(); }

  void Empty(int32 Slack = 0) {
    Elements.Empty(Slack);
    Index = {};
    Index.Reset(Slack);
  }
  void Reset() {
    Elements.Reset();
    Reindex(Index.Room());
  }
  void Reserve(int32 Number) {
    Elements.Reserve(Number);
    if (Number > Index.Room()) Reindex(Number);
  }
  void Shrink() {
    Elements.Shrink();
    Reindex(Num());
  }
  void CompactStable() {
    if (Elements.CompactStable()) Reindex(Index.Room());
  }
  void Compact() { CompactStable(); }
  /// Removes every hole, and sets the order of iteration.
  template <typename P = Detail::FLess>
  void Sort(P Less = {}) {
    Elements.Sort(Less);
    Reindex(Index.Room());
  }

  /// An element with the same key is replaced in its slot.
  FSetElementId Add(T Item, bool* bAlreadyIn = nullptr) {
    const uint64 Bits = BitsOf(Item);
    int32 SlotIndex = Index.Find(Bits, HasKey(KeyFuncs::GetSetKey(Item)));
    if (bAlreadyIn != nullptr) *bAlreadyIn = SlotIndex != INDEX_NONE;
    if (SlotIndex != INDEX_NONE) {
      Elements.GetUnchecked(SlotIndex) = std::move(Item);
    } else {
      if (Num() == Index.Room()) [[unlikely]]
        Reindex(Index.Room() + 1);
      SlotIndex = Elements.Add(std::move(Item));
      Index.Add(Bits, SlotIndex);
    }
    return FSetElementId::FromInteger(SlotIndex);
  }
  template <typename... ArgTypes>
  FSetElementId Emplace(ArgTypes&&... Args) {
    return Add(T(std::forward<ArgTypes>(Args)...));
  }
  /// Adds each item of a set, an array or a list in order. An rvalue container is left empty.
  template <typename RangeType = std::initializer_list<T>>
  void Append(RangeType&& Items) {
    if (static_cast<const void*>(&Items) == this) return;
    if constexpr (!std::is_reference_v<RangeType> && requires { Items.Empty(); }) {
      for (auto& Item : Items) Add(std::move(Item));
      Items.Empty();
    } else {
      for (const auto& Item : Items) Add(Item);
    }
  }

  FSetElementId FindId(KeyInitType Key) const {
    return FSetElementId::FromInteger(Index.Find(Detail::KeyBits<KeyFuncs>(Key), HasKey(Key)));
  }
  const T* Find(KeyInitType Key) const {
    const FSetElementId ElementId = FindId(Key);
    return ElementId.IsValidId() ? &Elements.GetUnchecked(ElementId.AsInteger()) : nullptr;
  }
  /// The element's key must not be changed.
  T* Find(KeyInitType Key) { return const_cast<T*>(std::as_const(*this).Find(Key)); }
  bool Contains(KeyInitType Key) const { return FindId(Key).IsValidId(); }
  /// Starts loading what a look-up of Key reads first, so that the waits of many keys overlap.
  [[gnu::always_inline]] void Prefetch(KeyInitType Key) const {
    Index.Prefetch(Detail::KeyBits<KeyFuncs>(Key));
  }
  bool IsValidId(FSetElementId ElementId) const {
    return Elements.IsValidIndex(ElementId.AsInteger());
  }
  T& operator[](FSetElementId ElementId) { return Elements[ElementId.AsInteger()]; }
  const T& operator[](FSetElementId ElementId) const { return Elements[ElementId.AsInteger()]; }

  /// Returns how many went: 0 or 1.
  int32 Remove(KeyInitType Key) {
    const int32 SlotIndex = Index.Remove(Detail::KeyBits<KeyFuncs>(Key), HasKey(Key));
    if (SlotIndex == INDEX_NONE) return 0;
    Elements.RemoveAtUnchecked(SlotIndex);
    return 1;
  }
  void Remove(FSetElementId ElementId) { RemoveAt(ElementId.AsInteger()); }
  /// Removes an element and hands it over.
  T Extract(FSetElementId ElementId) {
    const int32 SlotIndex = ElementId.AsInteger();
    const uint64 Bits = BitsOf(Elements[SlotIndex]);
    T Item = std::move(Elements[SlotIndex]);
    RemoveAt(SlotIndex, Bits);
    return Item;
  }

  /// The elements, in the order of iteration.
  TArray<T> Array() const {
    TArray<T> Items;
    Items.Reserve(Num());
    for (const T& Item : *this) Items.Add(Item);
    return Items;
  }
  /// Where both sets have a key, these three keep this set's element.
  TSet Union(const TSet& Other) const {
    TSet Both;
    Both.Append(*this);
    Both.Append(Other.Difference(*this));
    return Both;
  }
  TSet Intersect(const TSet& Other) const { return Those(Other, true); }
  TSet Difference(const TSet& Other) const { return Those(Other, false); }
  bool Includes(const TSet& Other) const {
    return std::ranges::all_of(Other,
                               [&](const T& Item) { return Contains(KeyFuncs::GetSetKey(Item)); });
  }

  auto CreateIterator() { return Detail::TSlotCursor(*this, Elements); }
  auto CreateConstIterator() const { return Detail::TSlotCursor(*this, Elements); }
  auto begin() { return Elements.begin(); }
  auto end() { return Elements.end(); }
  auto begin() const { return Elements.begin(); }
  auto end() const { return Elements.end(); }
  std::size_t size() const { return Elements.size(); }

 private:
  template <typename, typename>
  friend class Detail::TSlotCursor;

  static uint64 BitsOf(const T& Item) {
    return Detail::KeyBits<KeyFuncs>(KeyFuncs::GetSetKey(Item));
  }
  auto HasKey(const std::remove_reference_t<KeyInitType>& Key) const {
    return [this, &Key](int32 SlotIndex) {
      return KeyFuncs::Matches(KeyFuncs::GetSetKey(Elements.GetUnchecked(SlotIndex)), Key);
    };
  }
  void RemoveAt(int32 SlotIndex) { RemoveAt(SlotIndex, BitsOf(Elements[SlotIndex])); }
  void RemoveAt(int32 SlotIndex, uint64 Bits) {
    const int32 Removed =
        Index.Remove(Bits, [SlotIndex](int32 Other) { return Other == SlotIndex; });
    Detail::Check(Removed == SlotIndex, "TSet::Remove", "the element's key was changed in place");
    Elements.RemoveAtUnchecked(SlotIndex);
  }
  [[gnu::noinline]] void Reindex(int64 Room) {
    Index.Reset(static_cast<int32>(std::min<int64>(Room, Detail::MaxNum)));
    for (auto It = Elements.CreateConstIterator(); It; ++It) {
      Index.Add(BitsOf(Elements.GetUnchecked(It.GetIndex())), It.GetIndex());
    }
  }
  TSet Those(const TSet& Other, bool bInOther) const {
    TSet Chosen;
    for (const T& Item : *this) {
      if (Other.Contains(KeyFuncs::GetSetKey(Item)) == bInOther) Chosen.Add(Item);
    }
    return Chosen;
  }

  TSparseArray<T> Elements;
  Detail::FHashIndex Index;
};

}  // namespace lasthit
