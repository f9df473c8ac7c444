// TSparseArray: an array in which removal leaves a hole, so that indices stay valid.
// One bit a slot says whether it holds an item. The holes form a stack, linked through the slots
// themselves, so Add takes the one that was freed last. Growth invalidates references.
#pragma once

#include <bit>
#include <lasthit/containers/array.hpp>
#include <lasthit/containers/detail/slot_iterators.hpp>

namespace lasthit {

template <typename T>
class TSparseArray {
 public:
  using ElementType = T;
  using value_type = T;
  using iterator = Detail::TSlotIterator<TSparseArray, T>;
  using const_iterator = Detail::TSlotIterator<const TSparseArray, const T>;

  TSparseArray() = default;
  TSparseArray(std::initializer_list<T> Items) : TSparseArray() {
    for (const T& Item : Items) Add(Item);
  }
  /// The copy has the same holes, and fills them in the same order.
  TSparseArray(const TSparseArray& Other) : TSparseArray() {
    Reserve(Other.SlotCount);
    Other.Replicate(Slots, [](const T& Item) -> const T& { return Item; });
    std::ranges::copy_n(Other.Allocated.begin(), WordsFor(Other.SlotCount), Allocated.begin());
    SlotCount = Other.SlotCount;
    Count = Other.Count;
    FirstHole = Other.FirstHole;
  }
  TSparseArray(TSparseArray&& Other) noexcept { Exchange(Other); }
  TSparseArray& operator=(const TSparseArray& Other) {
    if (this != &Other) TSparseArray(Other).Exchange(*this);
    return *this;
  }
  TSparseArray& operator=(TSparseArray&& Other) noexcept {
    TSparseArray(std::move(Other)).Exchange(*this);
    return *this;
  }
  ~TSparseArray() {
    DestroyItems(Slots, SlotCount);
    Detail::FFreeStorage{}(Slots);
  }

  int32 Num() const { return Count; }
  bool IsEmpty() const { return Count == 0; }
  /// The number of slots, holes included.
  int32 GetMaxIndex() const { return SlotCount; }
  bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < SlotCount && Holds(Index); }
  bool IsAllocated(int32 Index) const { return IsValidIndex(Index); }
  /// The first allocated index that is From or above, or else GetMaxIndex().
  int32 NextIndex(int32 From) const {
    for (int64 Index = From; Index < SlotCount; Index = (Index | 63) + 1) {
      const uint64 Rest = Allocated.GetData()[Index >> 6] >> (Index & 63);
      if (Rest != 0) return static_cast<int32>(Index + std::countr_zero(Rest));
    }
    return SlotCount;
  }

  T& operator[](int32 Index) { return GetUnchecked(Checked(Index, "TSparseArray::operator[]")); }
  const T& operator[](int32 Index) const {
    return GetUnchecked(Checked(Index, "TSparseArray::operator[]"));
  }
  /// For an index that is known to be allocated, such as one that a hash index holds.
  T& GetUnchecked(int32 Index) { return Slots[Index].Item(); }
  const T& GetUnchecked(int32 Index) const { return Slots[Index].Item(); }

  /// Returns the index of the new item.
  int32 Add(T Item) {
    const bool bReuse = FirstHole != INDEX_NONE;
    const int32 Index = bReuse ? FirstHole : SlotCount;
    if (bReuse) {
      FillFirstHole(Item);
    } else {
      if (Index == Capacity) [[unlikely]]
        Grow();
      Slots[Index].Construct(std::move(Item));
      SlotCount = Index + 1;
    }
    Allocated.GetData()[Index >> 6] |= BitOf(Index);
    ++Count;
    return Index;
  }
  template <typename... ArgTypes>
  int32 Emplace(ArgTypes&&... Args) {
    return Add(T(std::forward<ArgTypes>(Args)...));
  }
  void RemoveAt(int32 Index) { RemoveAtUnchecked(Checked(Index, "TSparseArray::RemoveAt")); }
  void RemoveAtUnchecked(int32 Index) {
    std::destroy_at(&GetUnchecked(Index));
    Slots[Index].SetNextHole(std::exchange(FirstHole, Index));
    Allocated.GetData()[Index >> 6] &= ~BitOf(Index);
    --Count;
  }

  /// Removes every item and hole, and keeps the memory.
  void Reset() {
    DestroyItems(Slots, SlotCount);
    std::ranges::fill_n(Allocated.begin(), WordsFor(SlotCount), uint64{0});
    SlotCount = 0;
    Count = 0;
    FirstHole = INDEX_NONE;
  }
  void Empty(int32 Slack = 0) {
    Detail::CheckedCount(Slack, "TSparseArray::Empty");
    Reset();
    SetCapacity(Slack);
  }
  void Reserve(int32 Number) {
    if (Detail::CheckedCount(Number, "TSparseArray::Reserve") > Capacity) SetCapacity(Number);
  }
  /// Drops the slack and the holes at the end. The other holes keep their turn.
  void Shrink() {
    while (SlotCount > 0 && !Holds(SlotCount - 1)) --SlotCount;
    int32 Kept = INDEX_NONE;
    for (int32 Hole = std::exchange(FirstHole, INDEX_NONE); Hole != INDEX_NONE;) {
      const int32 Next = Slots[Hole].NextHole();
      if (Hole < SlotCount) {
        Slots[Hole].SetNextHole(INDEX_NONE);
        if (Kept == INDEX_NONE) {
          FirstHole = Hole;
        } else {
          Slots[Kept].SetNextHole(Hole);
        }
        Kept = Hole;
      }
      Hole = Next;
    }
    SetCapacity(SlotCount);
  }
  /// Removes every hole and keeps the order. Returns whether there was one.
  bool CompactStable() {
    if (Count == SlotCount) return false;
    TArray<int32> Order = Indices();
    Rearrange(Order);
    return true;
  }
  bool Compact() { return CompactStable(); }
  /// Removes every hole and puts the items in order.
  template <typename P = Detail::FLess>
  void Sort(P Less = {}) {
    const auto Before = Detail::ByPointee(Less);
    TArray<int32> Order = Indices();
    Order.Sort([&](int32 A, int32 B) { return Before(GetUnchecked(A), GetUnchecked(B)); });
    Rearrange(Order);
  }

  auto CreateIterator() { return Detail::TSlotCursor(*this, *this); }
  auto CreateConstIterator() const { return Detail::TSlotCursor(*this, *this); }
  iterator begin() { return {*this, 0}; }
  iterator end() { return {*this, SlotCount}; }
  const_iterator begin() const { return {*this, 0}; }
  const_iterator end() const { return {*this, SlotCount}; }
  std::size_t size() const { return static_cast<std::size_t>(Count); }

 private:
  /// An item, or in a hole the index of the next hole.
  struct FSlot {
    // Like T, a slot may be moved as bytes only if T is trivially copyable.
    FSlot(const FSlot&)
      requires std::is_trivially_copyable_v<T>
    = default;
    FSlot(const FSlot& /*Other*/)
      requires(!std::is_trivially_copyable_v<T>)
    {}

    T& Item() { return *std::launder(reinterpret_cast<T*>(Raw)); }
    template <typename ArgType>
    void Construct(ArgType&& Arg) {
      ::new (static_cast<void*>(Raw)) T(std::forward<ArgType>(Arg));
    }
    int32 NextHole() const {
      int32 Next = 0;
      std::memcpy(&Next, Raw, sizeof Next);
      return Next;
    }
    void SetNextHole(int32 Next) { std::memcpy(Raw, &Next, sizeof Next); }

    alignas(T) std::byte Raw[std::max(Detail::BytesFor<T>(1), sizeof(int32))];
  };

  static int32 WordsFor(int32 Number) { return static_cast<int32>((int64{Number} + 63) / 64); }
  static uint64 BitOf(int32 Index) { return uint64{1} << (Index & 63); }
  bool Holds(int32 Index) const { return (Allocated.GetData()[Index >> 6] & BitOf(Index)) != 0; }
  int32 Checked(int32 Index, const char* Where) const {
    Detail::CheckIndex(Index, SlotCount, Where);
    Detail::Check(Holds(Index), Where, "the index is a hole");
    return Index;
  }

  void FillFirstHole(T& Item) {
    FSlot& Hole = Slots[FirstHole];
    const int32 Next = Hole.NextHole();
    try {
      Hole.Construct(std::move(Item));
    } catch (...) {
      Hole.SetNextHole(Next);
      throw;
    }
    FirstHole = Next;
  }
  /// Destroys those of the first End slots of Block that this array's bits mark as items.
  void DestroyItems(FSlot* Block, int32 End) const noexcept {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (int32 Index = NextIndex(0); Index < End; Index = NextIndex(Index + 1)) {
        std::destroy_at(&Block[Index].Item());
      }
    }
  }
  /// Builds the same items and holes in Block, or throws and leaves nothing there.
  template <typename TakeType>
  void Replicate(FSlot* Block, TakeType Take) const {
    int32 Index = 0;
    try {
      for (; Index < SlotCount; ++Index) {
        if (Holds(Index)) {
          Block[Index].Construct(Take(Slots[Index].Item()));
        } else {
          Block[Index].SetNextHole(Slots[Index].NextHole());
        }
      }
    } catch (...) {
      DestroyItems(Block, Index);
      throw;
    }
  }
  [[gnu::noinline]] void Grow() {
    SetCapacity(Detail::GrownCapacity(Capacity, Detail::CheckedSum(Count, 1, "TSparseArray::Add")));
  }
  void SetCapacity(int32 Number) {
    if (Number == Capacity) return;
    Allocated.Reserve(WordsFor(Number));
    Detail::ResizeStorage(Slots, Number, [this](FSlot* Fresh) {
      Replicate(Fresh, [](T& Item) -> decltype(auto) { return std::move_if_noexcept(Item); });
      DestroyItems(Slots, SlotCount);
    });
    Capacity = Number;
    Allocated.SetNum(WordsFor(Number));
    Allocated.Shrink();
  }
  TArray<int32> Indices() const {
    TArray<int32> All;
    All.Reserve(Count);
    for (auto It = CreateConstIterator(); It; ++It) All.Add(It.GetIndex());
    return All;
  }
  void Rearrange(const TArray<int32>& Order) {
    TSparseArray Packed;
    Packed.Reserve(Capacity);
    for (const int32 Index : Order) Packed.Add(std::move_if_noexcept(GetUnchecked(Index)));
    Exchange(Packed);
  }
  void Exchange(TSparseArray& Other) noexcept {
    std::swap(Slots, Other.Slots);
    std::swap(Allocated, Other.Allocated);
    std::swap(SlotCount, Other.SlotCount);
    std::swap(Capacity, Other.Capacity);
    std::swap(Count, Other.Count);
    std::swap(FirstHole, Other.FirstHole);
  }

  FSlot* Slots = nullptr;
  TArray<uint64> Allocated;  ///< One bit for each slot of the capacity.
  int32 SlotCount = 0;
  int32 Capacity = 0;
  int32 Count = 0;
  int32 FirstHole = INDEX_NONE;
};

}  // namespace lasthit
