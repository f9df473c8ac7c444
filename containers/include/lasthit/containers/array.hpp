// TArray: a growable array that owns one block. Items [0, Num) are alive, and [Num, Max) is raw
// slack. Removal never shrinks the block; growth invalidates pointers and references.
// With TInlineAllocator<N>, the block lies inside the array exactly when Max is N, its least value.
// Every method accepts one of the array's own items as its argument.
#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <lasthit/containers/allocators.hpp>
#include <lasthit/containers/detail/array_iterators.hpp>
#include <lasthit/containers/detail/heap.hpp>
#include <lasthit/containers/detail/memory.hpp>
#include <span>
#include <utility>

namespace lasthit {

template <typename T, typename Allocator = FDefaultAllocator>
class TArray {
  using LookupType = typename TLookup<T>::Type;
  using FLess = Detail::FLess;
  using FIgnoreMoves = Detail::FIgnoreMoves;
  using FShrinking = Detail::FShrinking;
  static constexpr int32 NumInline = Allocator::NumInline;
  static constexpr bool bMovesSafely =
      std::disjunction_v<std::bool_constant<NumInline == 0>, std::is_nothrow_move_constructible<T>>;

 public:
  using ElementType = T;
  using AllocatorType = Allocator;
  using SizeType = int32;
  using value_type = T;
  using iterator = Detail::TArrayPointer<T>;
  using const_iterator = Detail::TArrayPointer<const T>;

  TArray() = default;
  TArray(const T* Items, int64 Number) : TArray() {
    Reserve(Detail::CheckedCount(Number, "TArray"));
    Append(Items, Number);
  }
  TArray(std::initializer_list<T> Items) : TArray(Items.begin(), std::ssize(Items)) {}
  explicit TArray(std::span<const T> Items) : TArray(Items.data(), std::ssize(Items)) {}
  TArray(const TArray& Other) : TArray(Other.Data, Other.Count) {}
  template <typename OtherAllocator>
  TArray(const TArray<T, OtherAllocator>& Other) : TArray(Other.GetData(), Other.Num()) {}
  TArray(TArray&& Other) noexcept(bMovesSafely) { TakeFrom(Other); }
  TArray& operator=(const TArray& Other) {
    if (this != &Other) *this = TArray(Other);
    return *this;
  }
  TArray& operator=(TArray&& Other) noexcept(bMovesSafely) {
    TArray Taken(std::move(Other));  // Other may be this array, or lie inside one of its items.
    Release();
    TakeFrom(Taken);
    return *this;
  }
  ~TArray() { Release(); }

  // Size and slack.

  int32 Num() const { return Count; }
  int32 Max() const { return Capacity; }
  int32 GetSlack() const { return Capacity - Count; }
  bool IsEmpty() const { return Count == 0; }
  bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Count; }

  /// Removes every item and makes Max exactly Slack.
  void Empty(int32 Slack = 0) {
    Detail::CheckedCount(Slack, "TArray::Empty");
    Truncate(0);
    SetCapacity(Slack);
  }
  /// Removes every item and keeps the block, raising Max to Slack if it is less.
  void Reset(int32 Slack = 0) {
    Detail::CheckedCount(Slack, "TArray::Reset");
    Truncate(0);
    Reserve(Slack);
  }
  void Reserve(int32 Number) {
    if (Detail::CheckedCount(Number, "TArray::Reserve") > Capacity) SetCapacity(Number);
  }
  void Shrink() { SetCapacity(Count); }

  /// Truncates, or adds value-initialised items.
  void SetNum(int32 Number, FShrinking /*Allow*/ = {}) {
    if (Detail::CheckedCount(Number, "TArray::SetNum") > Count) {
      AddDefaulted(Number - Count);
    } else {
      Truncate(Number);
    }
  }
  /// Replaces the contents with Number copies of Item.
  void Init(T Item, int32 Number) {
    Reset(Detail::CheckedCount(Number, "TArray::Init"));
    std::uninitialized_fill_n(Data, Number, Item);
    Count = Number;
  }

  // Access. A bad index stops the program in every build.

  T& operator[](int32 Index) { return Data[Checked(Index, "TArray::operator[]")]; }
  const T& operator[](int32 Index) const { return Data[Checked(Index, "TArray::operator[]")]; }
  T& Last(int32 FromEnd = 0) { return Data[Count - 1 - Checked(FromEnd, "TArray::Last")]; }
  const T& Last(int32 FromEnd = 0) const {
    return Data[Count - 1 - Checked(FromEnd, "TArray::Last")];
  }
  T& Top() { return Last(); }
  const T& Top() const { return Last(); }
  T* GetData() { return Data; }
  const T* GetData() const { return Data; }
  void Swap(int32 First, int32 Second) {
    std::ranges::swap(Data[Checked(First, "TArray::Swap")], Data[Checked(Second, "TArray::Swap")]);
  }

  friend bool operator==(const TArray& A, const TArray& B) {
    return std::equal(A.Data, A.Data + A.Count, B.Data, B.Data + B.Count);
  }
  template <typename OtherAllocator>
    requires(!std::is_same_v<OtherAllocator, Allocator>)
  bool operator==(const TArray<T, OtherAllocator>& Other) const {
    return std::equal(Data, Data + Count, Other.GetData(), Other.GetData() + Other.Num());
  }

  // Adding. Each returns the index of the first new item.

  template <typename... ArgTypes>
  int32 Emplace(ArgTypes&&... Args) {
    const int32 Index = Count;
    if (Index == Capacity) [[unlikely]] {
      T Item = Make(std::forward<ArgTypes>(Args)...);  // Growth may free what Args refer to.
      MakeRoom(1, "TArray::Add");
      std::construct_at(Data + Index, std::move(Item));
    } else {
      std::construct_at(Data + Index, std::forward<ArgTypes>(Args)...);
    }
    Count = Index + 1;
    return Index;
  }
  int32 Add(const T& Item) { return Emplace(Item); }
  int32 Add(T&& Item) { return Emplace(std::move(Item)); }
  void Push(T Item) { Emplace(std::move(Item)); }
  int32 AddUnique(T Item) {
    const int32 Index = Find(Item);
    return Index == INDEX_NONE ? Emplace(std::move(Item)) : Index;
  }
  int32 Insert(T Item, int32 Index) {
    return InsertBy([&] { Emplace(std::move(Item)); }, Index);
  }
  int32 Insert(const T* Items, int64 Number, int32 Index) {
    return InsertBy([&] { Append(Items, Number); }, Index);
  }
  template <typename OtherAllocator>
  int32 Insert(const TArray<T, OtherAllocator>& Items, int32 Index) {
    return Insert(Items.GetData(), Items.Num(), Index);
  }
  /// Leaves Items empty.
  template <typename OtherAllocator>
  int32 Insert(TArray<T, OtherAllocator>&& Items, int32 Index) {
    return InsertBy([&] { Append(std::move(Items)); }, Index);
  }
  /// The items must be Ts already, so that {1, 2} can still stand for one point.
  template <std::same_as<T> ItemType>
  int32 Insert(std::initializer_list<ItemType> Items, int32 Index) {
    return Insert(Items.begin(), std::ssize(Items), Index);
  }
  int32 AddDefaulted(int32 Number = 1) {
    const int32 NewCount = MakeRoom(Number, "TArray::AddDefaulted");
    std::uninitialized_value_construct_n(Data + Count, Number);
    return std::exchange(Count, NewCount);
  }
  [[gnu::always_inline]] int32 AddUninitialized(int32 Number = 1)
    requires std::is_trivially_copyable_v<T>
  {
    return std::exchange(Count, MakeRoom(Number, "TArray::AddUninitialized"));
  }
  int32 AddZeroed(int32 Number = 1)
    requires std::is_trivially_copyable_v<T>
  {
    const int32 First = std::exchange(Count, MakeRoom(Number, "TArray::AddZeroed"));
    if (Number > 0) std::memset(static_cast<void*>(Data + First), 0, Detail::BytesFor<T>(Number));
    return First;
  }

  /// Items may be null if Number is 0.
  void Append(const T* Items, int64 Number) {
    Detail::Check(Items != nullptr || Number <= 0, "TArray::Append", "the items are null");
    const bool bOwn = !std::less<>{}(Items, Data) && std::less<>{}(Items, Data + Count);
    const std::ptrdiff_t OwnOffset = bOwn ? Items - Data : 0;
    const int32 NewCount = MakeRoom(Number, "TArray::Append");
    std::uninitialized_copy_n(bOwn ? Data + OwnOffset : Items, Number, Data + Count);
    Count = NewCount;
  }
  template <typename OtherAllocator = Allocator>
  void Append(const TArray<T, OtherAllocator>& Other) {
    Append(Other.GetData(), Other.Num());
  }
  void Append(std::initializer_list<T> Items) { Append(Items.begin(), std::ssize(Items)); }
  /// Leaves Other empty.
  template <typename OtherAllocator = Allocator>
  void Append(TArray<T, OtherAllocator>&& Other) {
    Detail::Check(static_cast<void*>(this) != &Other, "TArray::Append",
                  "an array cannot be moved into itself");
    auto Taken = std::move(Other);  // Other may lie inside an item that growth moves.
    const int32 NewCount = MakeRoom(Taken.Num(), "TArray::Append");
    std::uninitialized_move_n(Taken.GetData(), Taken.Num(), Data + Count);
    Count = NewCount;
  }
  template <typename OtherType = std::initializer_list<T>>
  TArray& operator+=(OtherType&& Other) {
    Append(std::forward<OtherType>(Other));
    return *this;
  }

  // Searching. An index is INDEX_NONE, and a pointer null, if nothing matches.

  template <typename PredicateType>
  int32 IndexOfByPredicate(PredicateType Predicate) const {
    const T* const First = Data;
    const T* const Found = std::find_if(First, First + Count, Predicate);
    return Found == First + Count ? INDEX_NONE : static_cast<int32>(Found - First);
  }
  template <typename KeyType>
  int32 IndexOfByKey(const KeyType& Key) const {
    return IndexOfByPredicate([&Key](const T& Item) { return Item == Key; });
  }
  int32 Find(LookupType Item) const { return IndexOfByKey(Item); }
  int32 FindLast(LookupType Item) const {
    int32 Index = Count - 1;
    while (Index >= 0 && !(Data[Index] == Item)) --Index;
    return Index;
  }
  bool Find(LookupType Item, int32& OutIndex) const { return Found(Find(Item), OutIndex); }
  bool FindLast(LookupType Item, int32& OutIndex) const { return Found(FindLast(Item), OutIndex); }
  bool Contains(LookupType Item) const { return Find(Item) != INDEX_NONE; }
  template <typename KeyType>
    requires(!std::is_convertible_v<const KeyType&, LookupType>)
  bool Contains(const KeyType& Key) const {
    return IndexOfByKey(Key) != INDEX_NONE;
  }
  bool ContainsByPredicate(auto Predicate) const { return IndexOfByPredicate(Predicate) >= 0; }
  T* FindByKey(const auto& Key) { return PointerTo(IndexOfByKey(Key)); }
  const T* FindByKey(const auto& Key) const { return PointerTo(IndexOfByKey(Key)); }
  T* FindByPredicate(auto Predicate) { return PointerTo(IndexOfByPredicate(Predicate)); }
  const T* FindByPredicate(auto Predicate) const {
    return PointerTo(IndexOfByPredicate(Predicate));
  }
  TArray FilterByPredicate(auto Predicate) const {
    TArray Matches;
    for (const T& Item : *this) {
      if (Predicate(Item)) Matches.Add(Item);
    }
    return Matches;
  }

  // Removing, in order. Those that return a number return how many went.

  void RemoveAt(int32 Index, EAllowShrinking /*Allow*/) { RemoveAt(Index); }
  void RemoveAt(int32 Index, int32 Number = 1, FShrinking /*Allow*/ = {}) {
    CheckRange(Index, Number, "TArray::RemoveAt");
    if (Number > 0) std::move(Data + Index + Number, Data + Count, Data + Index);
    Truncate(Count - Number);
  }
  T Pop(FShrinking /*Allow*/ = {}) {
    Detail::Check(Count > 0, "TArray::Pop", "the array is empty");
    T Item = std::move(Data[Count - 1]);
    Truncate(Count - 1);
    return Item;
  }
  int32 RemoveAll(auto Predicate) {
    const int32 Before = Count;
    Truncate(static_cast<int32>(std::remove_if(Data, Data + Count, Predicate) - Data));
    return Before - Count;
  }
  int32 RemoveSingle(LookupType Item) {
    const int32 Index = Find(Item);
    if (Index == INDEX_NONE) return 0;
    RemoveAt(Index);
    return 1;
  }
  int32 Remove(LookupType Item) {
    const int32 Index = Find(Item);
    if (Index == INDEX_NONE) return 0;
    const T First = std::move(Data[Index]);  // Stands in for Item, which may be about to move.
    RemoveAt(Index);
    return 1 + RemoveAll([&First](const T& Other) { return Other == First; });
  }

  // Removing in O(1) an item: the last one takes its place.

  /// The last items fill the gap, and keep their order among themselves.
  void RemoveAtSwap(int32 Index, int32 Number, FShrinking /*Allow*/ = {}) {
    CheckRange(Index, Number, "TArray::RemoveAtSwap");
    std::move(Data + std::max(Index + Number, Count - Number), Data + Count, Data + Index);
    Truncate(Count - Number);
  }
  void RemoveAtSwap(int32 Index, EAllowShrinking /*Allow*/ = EAllowShrinking::No) {
    if (Checked(Index, "TArray::RemoveAtSwap") != Count - 1) {
      Data[Index] = std::move(Data[Count - 1]);
    }
    Truncate(Count - 1);
  }
  int32 RemoveAllSwap(auto Predicate, FShrinking /*Allow*/ = {}) {
    const int32 Before = Count;
    for (int32 Index = 0; Index < Count; ++Index) {
      while (Index < Count && Predicate(Data[Index])) RemoveAtSwap(Index);
    }
    return Before - Count;
  }
  int32 RemoveSwap(LookupType Item, FShrinking /*Allow*/ = {}) {
    const int32 Index = Find(Item);
    if (Index == INDEX_NONE) return 0;
    const T First = std::move(Data[Index]);
    RemoveAtSwap(Index);
    return 1 + RemoveAllSwap([&First](const T& Other) { return Other == First; });
  }

  // Sorting. Sorts and heaps compare raw pointers by what they point to.

  template <typename P = FLess>
  void Sort(P Less = {}) {
    std::sort(Data, Data + Count, Detail::ByPointee(Less));
  }
  template <typename P = FLess>
  void StableSort(P Less = {}) {
    // Sorting indices keeps the items out of std::stable_sort's buffer, which ignores alignment.
    TArray<int32> Order;
    Order.Reserve(Count);
    for (int32 Index = 0; Index < Count; ++Index) Order.Add(Index);
    const auto Before = Detail::ByPointee(Less);
    Order.Sort([&](int32 A, int32 B) {
      return A < B ? !Before(Data[B], Data[A]) : Before(Data[A], Data[B]);
    });
    TArray Sorted;
    Sorted.Reserve(Count);
    for (const int32 Index : Order) Sorted.Add(std::move(Data[Index]));
    std::move(Sorted.Data, Sorted.Data + Count, Data);
  }
  template <typename P = FLess>
  void HeapSort(P Less = {}) {
    Detail::HeapSort(Data, Count, Detail::ByPointee(Less));
  }

  // A binary heap, least on top. OnMove(Item, Index) is told of each item that comes to rest at a
  // new index, so that the caller can find it again. All but Heapify are O(log n).

  template <typename P = FLess, typename M = FIgnoreMoves>
  void Heapify(P Less = {}, M OnMove = {}) {
    Detail::MakeHeap(Data, Count, Detail::ByPointee(Less));
    for (int32 Index = 0; Index < Count; ++Index) OnMove(std::as_const(Data[Index]), Index);
  }
  /// Returns the index at which Item came to rest.
  template <typename P = FLess, typename M = FIgnoreMoves>
  int32 HeapPush(T Item, P Less = {}, M OnMove = {}) {
    const int32 Index = Emplace(std::move(Item));
    return Detail::SiftUp(Data, Index, std::move(Data[Index]), Detail::ByPointee(Less), OnMove);
  }
  /// Puts Item in place of the one at Index, and returns the index at which it came to rest.
  template <typename P = FLess, typename M = FIgnoreMoves>
  int32 HeapReplaceAt(int32 Index, T Item, P Less = {}, M OnMove = {}) {
    return Detail::Sift(Data, Count, Checked(Index, "TArray::HeapReplaceAt"), std::move(Item),
                        Detail::ByPointee(Less), OnMove);
  }
  template <typename P = FLess, typename M = FIgnoreMoves>
  void HeapRemoveAt(int32 Index, P Less = {}, M OnMove = {}) {
    Checked(Index, "TArray::HeapRemoveAt");
    T Item = Pop();
    if (Index < Count) HeapReplaceAt(Index, std::move(Item), Less, OnMove);
  }
  template <typename P = FLess, typename M = FIgnoreMoves>
  void HeapPop(T& Out, P Less = {}, M OnMove = {}) {
    Detail::Check(Count > 0, "TArray::HeapPop", "the heap is empty");
    T Item = std::move(Data[0]);
    HeapRemoveAt(0, Less, OnMove);
    Out = std::move(Item);
  }
  template <typename P = FLess, typename M = FIgnoreMoves>
  void HeapPopDiscard(P Less = {}, M OnMove = {}) {
    Detail::Check(Count > 0, "TArray::HeapPopDiscard", "the heap is empty");
    HeapRemoveAt(0, Less, OnMove);
  }
  // The same three with Unreal's last argument.
  void HeapRemoveAt(int32 Index, EAllowShrinking /*Allow*/) { HeapRemoveAt(Index); }
  void HeapRemoveAt(int32 Index, auto Less, EAllowShrinking /*Allow*/) {
    HeapRemoveAt(Index, Less);
  }
  void HeapPop(T& Out, EAllowShrinking /*Allow*/) { HeapPop(Out); }
  void HeapPop(T& Out, auto Less, EAllowShrinking /*Allow*/) { HeapPop(Out, Less); }
  void HeapPopDiscard(EAllowShrinking /*Allow*/) { HeapPopDiscard(); }
  void HeapPopDiscard(auto Less, EAllowShrinking /*Allow*/) { HeapPopDiscard(Less); }
  T& HeapTop() { return const_cast<T&>(std::as_const(*this).HeapTop()); }
  const T& HeapTop() const {
    Detail::Check(Count > 0, "TArray::HeapTop", "the heap is empty");
    return Data[0];
  }

  // Iteration. A TArray is a contiguous range, so it converts to std::span.

  auto CreateIterator() { return Detail::TArrayCursor<TArray>(*this); }
  auto CreateConstIterator() const { return Detail::TArrayCursor<const TArray>(*this); }
  iterator begin() { return IteratorAt(Data); }
  iterator end() { return IteratorAt(Data + Count); }
  const_iterator begin() const { return IteratorAt<const T>(Data); }
  const_iterator end() const { return IteratorAt<const T>(Data + Count); }
  T* data() { return Data; }
  const T* data() const { return Data; }
  std::size_t size() const { return static_cast<std::size_t>(Count); }

 private:
  template <typename... ArgTypes>
  static T Make(ArgTypes&&... Args) {
    return T(std::forward<ArgTypes>(Args)...);
  }
  static bool Found(int32 Index, int32& OutIndex) {
    OutIndex = Index;
    return Index != INDEX_NONE;
  }
  int32 Checked(int32 Index, const char* Where) const {
    Detail::CheckIndex(Index, Count, Where);
    return Index;
  }
  T* PointerTo(int32 Index) const { return Index == INDEX_NONE ? nullptr : Data + Index; }
  template <typename U>
  Detail::TArrayPointer<U> IteratorAt(U* Item) const {
    if constexpr (Detail::bCheckedIterators) {
      return {Item, &Count};
    } else {
      return Item;
    }
  }
  void CheckRange(int32 Index, int32 Number, const char* Where) const {
    Detail::CheckedCount(Number, Where);
    if (Index < 0 || Index > Count - Number) {
      Detail::FailIndex(Where, Index < 0 ? Index : int64{Index} + Number - 1, Count);
    }
  }
  /// Moves what AddAtEnd adds to Index.
  int32 InsertBy(auto AddAtEnd, int32 Index) {
    const int32 Before = Count;
    if (Index != Before) Checked(Index, "TArray::Insert");
    AddAtEnd();
    std::rotate(Data + Index, Data + Before, Data + Count);
    return Index;
  }
  bool IsInline() const { return NumInline > 0 && Capacity == NumInline; }
  /// Leaves it as a new array is.
  void Release() noexcept {
    Truncate(0);
    if (!IsInline()) Detail::FFreeStorage{}(Data);
    Data = Inline.Get();
    Capacity = NumInline;
  }
  /// This array must be as new, and Other becomes so.
  void TakeFrom(TArray& Other) noexcept(bMovesSafely) {
    if constexpr (NumInline > 0) {
      if (Other.IsInline()) {
        std::uninitialized_move_n(Other.Data, Other.Count, Data);
        Count = Other.Count;
        return Other.Truncate(0);
      }
    }
    Data = std::exchange(Other.Data, Other.Inline.Get());
    Count = std::exchange(Other.Count, 0);
    Capacity = std::exchange(Other.Capacity, NumInline);
  }
  void Truncate(int32 Number) noexcept {
    std::destroy(Data + Number, Data + Count);
    Count = Number;
  }
  /// Grows so that More items fit, and returns what Num will be with them.
  [[gnu::always_inline]] int32 MakeRoom(int64 More, const char* Where) {
    const int32 Needed = Detail::CheckedSum(Count, More, Where);
    if (Needed > Capacity) [[unlikely]]
      SetCapacity(Detail::GrownCapacity(Capacity, Needed));
    return Needed;
  }
  void MoveItemsTo(T* Fresh) {
    // A move that throws half way would lose items; a copy loses none.
    if constexpr (std::is_nothrow_move_constructible_v<T> || !std::is_copy_constructible_v<T>) {
      std::uninitialized_move_n(Data, Count, Fresh);
    } else {
      std::uninitialized_copy_n(Data, Count, Fresh);
    }
    std::destroy_n(Data, Count);
  }
  [[gnu::noinline]] void SetCapacity(int32 Wanted) {
    const int32 Number = std::max(Wanted, NumInline);
    if (Number == Capacity) return;
    if (IsInline()) {
      auto Fresh = Detail::NewStorage<T>(Number);
      MoveItemsTo(Fresh.get());
      Data = Fresh.release();
    } else if (NumInline > 0 && Number == NumInline) {
      MoveItemsTo(Inline.Get());
      Detail::FFreeStorage{}(std::exchange(Data, Inline.Get()));
    } else {
      Detail::ResizeStorage(Data, Number, [this](T* Fresh) { MoveItemsTo(Fresh); });
    }
    Capacity = Number;
  }

  [[no_unique_address]] Detail::TInlineStorage<T, NumInline> Inline;
  T* Data = Inline.Get();
  int32 Count = 0;
  int32 Capacity = NumInline;
};

}  // namespace lasthit
