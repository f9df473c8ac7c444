// Iteration over the containers that have holes: TSparseArray, and the sets and maps built on it.
#pragma once

#include <iterator>
#include <lasthit/containers/core.hpp>

namespace lasthit::Detail {

/// A standard forward iterator over the allocated slots of a TSparseArray, lowest first.
template <typename SlotsType, typename T>
class TSlotIterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  TSlotIterator() = default;
  TSlotIterator(SlotsType& InSlots, int32 From)
      : Slots(&InSlots), Index(InSlots.NextIndex(From)), FirstNum(InSlots.Num()) {}
  operator TSlotIterator<const SlotsType, const T>() const
    requires(!std::is_const_v<T>)
  {
    return {*Slots, Index};
  }

  T& operator*() const { return (*Slots)[Index]; }
  T* operator->() const { return &**this; }
  TSlotIterator& operator++() {
    if constexpr (bCheckedIterators) {
      Check(Slots->Num() == FirstNum, "container", "resized during iteration; use RemoveCurrent");
    }
    Index = Slots->NextIndex(Index + 1);
    return *this;
  }
  TSlotIterator operator++(int) {
    const TSlotIterator Before = *this;
    ++*this;
    return Before;
  }
  friend bool operator==(TSlotIterator A, TSlotIterator B) { return A.Index == B.Index; }

 private:
  SlotsType* Slots = nullptr;
  int32 Index = 0;
  int32 FirstNum = 0;
};

/// What CreateIterator returns. It reads Slots, and removes through their Owner.
template <typename OwnerType, typename SlotsType>
class TSlotCursor {
 public:
  TSlotCursor(OwnerType& InOwner, SlotsType& InSlots)
      : Owner(&InOwner), Slots(&InSlots), Index(InSlots.NextIndex(0)) {}

  explicit operator bool() const { return Index < Slots->GetMaxIndex(); }
  auto& operator*() const { return (*Slots)[Index]; }
  auto* operator->() const { return &**this; }
  TSlotCursor& operator++() {
    Index = Slots->NextIndex(Index + 1);
    return *this;
  }

  int32 GetIndex() const { return Index; }
  const auto& Key() const { return (**this).Key; }
  auto& Value() const { return (**this).Value; }
  void RemoveCurrent() { Owner->RemoveAt(Index); }

 private:
  OwnerType* Owner;
  SlotsType* Slots;
  int32 Index;
};

}  // namespace lasthit::Detail
