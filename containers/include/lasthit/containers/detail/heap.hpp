// Binary-heap steps over plain memory. The children of i are 2i+1 and 2i+2, and no child comes
// Before its parent. Where the textbook swaps, these carry the item along a hole.
#pragma once

#include <algorithm>
#include <lasthit/containers/core.hpp>
#include <utility>

namespace lasthit::Detail {

struct FLess {
  template <typename T>
  constexpr bool operator()(const T& A, const T& B) const {
    return A < B;
  }
};

struct FIgnoreMoves {
  template <typename T>
  constexpr void operator()(const T& /*Item*/, int32 /*Index*/) const {}
};

/// Predicate as sorts and heaps apply it: raw pointers are compared by what they point to.
template <typename PredicateType>
auto ByPointee(PredicateType& Predicate) {
  return [&Predicate]<typename T>(const T& A, const T& B) -> bool {
    if constexpr (std::is_pointer_v<T>) {
      return Predicate(*A, *B);
    } else {
      return Predicate(A, B);
    }
  };
}

template <typename T, typename OnMoveType>
void PlaceInHeap(T* Heap, int64 Index, T& Item, OnMoveType& OnMove) {
  Heap[Index] = std::move(Item);
  OnMove(std::as_const(Heap[Index]), static_cast<int32>(Index));
}

/// The byte of a heap from which its items are taken to be out of the cache.
inline constexpr int64 FirstUncached = 32 * 1'024;

/// A child is chosen without a branch, so the processor cannot guess ahead. This loads the items
/// that lie three levels down instead, which stand together.
template <typename T>
[[gnu::always_inline]] inline void PrefetchBelow(const T* Heap, int64 Size, int64 Index) {
  Detail::Prefetch(Heap + std::min((8 * Index) + 7, Size));
  Detail::Prefetch(Heap + std::min((8 * Index) + 14, Size));
}

/// Sinks Item from the hole at Index, and returns where it came to rest. Ties go left.
template <typename T, typename BeforeType, typename OnMoveType>
int32 SiftDown(T* Heap, int64 Size, int64 Index, T Item, BeforeType Before, OnMoveType& OnMove) {
  for (int64 Child = (2 * Index) + 1; Child < Size; Child = (2 * Index) + 1) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers.
    if (Child >= FirstUncached / int64{sizeof(T)}) PrefetchBelow(Heap, Size, Index);
    if (Child + 1 < Size) Child += static_cast<int64>(Before(Heap[Child + 1], Heap[Child]));
    if (!Before(Heap[Child], Item)) break;
    PlaceInHeap(Heap, Index, Heap[Child], OnMove);
    Index = Child;
  }
  PlaceInHeap(Heap, Index, Item, OnMove);
  return static_cast<int32>(Index);
}

/// Lifts Item from the hole at Index, and returns where it came to rest.
template <typename T, typename BeforeType, typename OnMoveType>
int32 SiftUp(T* Heap, int64 Index, T Item, BeforeType Before, OnMoveType& OnMove) {
  while (Index > 0) {
    const int64 Parent = (Index - 1) >> 1;
    if (!Before(Item, Heap[Parent])) break;
    PlaceInHeap(Heap, Index, Heap[Parent], OnMove);
    Index = Parent;
  }
  PlaceInHeap(Heap, Index, Item, OnMove);
  return static_cast<int32>(Index);
}

/// Fills the hole at Index with Item, which may belong above or below it.
template <typename T, typename BeforeType, typename OnMoveType>
int32 Sift(T* Heap, int64 Size, int64 Index, T Item, BeforeType Before, OnMoveType& OnMove) {
  if (Index > 0 && Before(Item, Heap[(Index - 1) >> 1])) {
    return SiftUp(Heap, Index, std::move(Item), Before, OnMove);
  }
  return SiftDown(Heap, Size, Index, std::move(Item), Before, OnMove);
}

template <typename T, typename BeforeType>
void MakeHeap(T* Heap, int64 Size, BeforeType Before) {
  FIgnoreMoves Ignore;
  for (int64 Index = (Size / 2) - 1; Index >= 0; --Index) {
    SiftDown(Heap, Size, Index, std::move(Heap[Index]), Before, Ignore);
  }
}

template <typename T, typename BeforeType>
void HeapSort(T* Items, int64 Size, BeforeType Before) {
  const auto After = [&Before](const T& A, const T& B) { return Before(B, A); };
  FIgnoreMoves Ignore;
  MakeHeap(Items, Size, After);
  for (int64 Last = Size - 1; Last > 0; --Last) {
    T Item = std::move(Items[Last]);
    Items[Last] = std::move(Items[0]);
    SiftDown(Items, Last, 0, std::move(Item), After, Ignore);
  }
}

}  // namespace lasthit::Detail
