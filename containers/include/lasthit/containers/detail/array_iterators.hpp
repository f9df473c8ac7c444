// TArray's two kinds of iterator: the standard one of checked builds, and Unreal's.
#pragma once

#include <compare>
#include <iterator>
#include <lasthit/containers/core.hpp>

namespace lasthit::Detail {

/// A pointer that stops the program if it is stepped after its array was resized. The ABI tag
/// lets checked and unchecked code be linked together.
template <typename T>
class [[gnu::abi_tag("checked")]] TCheckedPointer {
 public:
  using iterator_concept = std::contiguous_iterator_tag;
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  TCheckedPointer() = default;
  TCheckedPointer(T* InItem, const int32* InNum) : Item(InItem), Num(InNum), FirstNum(*InNum) {}
  template <typename U>
    requires std::is_same_v<const U, T>
  TCheckedPointer(const TCheckedPointer<U>& Other)
      : Item(Other.Item), Num(Other.Num), FirstNum(Other.FirstNum) {}

  T& operator*() const { return *Item; }
  T* operator->() const { return Item; }
  T& operator[](difference_type Offset) const { return Item[Offset]; }

  TCheckedPointer& operator++() {
    Check(*Num == FirstNum, "TArray", "resized during iteration; use RemoveCurrent");
    return *this += 1;
  }
  TCheckedPointer& operator--() { return *this -= 1; }
  TCheckedPointer operator++(int) { return ++*this - 1; }
  TCheckedPointer operator--(int) { return --*this + 1; }
  TCheckedPointer& operator+=(difference_type Offset) {
    Item += Offset;
    return *this;
  }
  TCheckedPointer& operator-=(difference_type Offset) { return *this += -Offset; }

  friend TCheckedPointer operator+(TCheckedPointer It, difference_type N) { return It += N; }
  friend TCheckedPointer operator+(difference_type N, TCheckedPointer It) { return It += N; }
  friend TCheckedPointer operator-(TCheckedPointer It, difference_type N) { return It -= N; }
  friend difference_type operator-(TCheckedPointer A, TCheckedPointer B) { return A.Item - B.Item; }
  friend bool operator==(TCheckedPointer A, TCheckedPointer B) { return A.Item == B.Item; }
  friend auto operator<=>(TCheckedPointer A, TCheckedPointer B) { return A.Item <=> B.Item; }

 private:
  template <typename>
  friend class TCheckedPointer;

  T* Item = nullptr;
  const int32* Num = nullptr;
  int32 FirstNum = 0;
};

template <typename T>
using TArrayPointer = std::conditional_t<bCheckedIterators, TCheckedPointer<T>, T*>;

/// What CreateIterator returns. It holds an index, so the array may change under it.
template <typename ArrayType>
class TArrayCursor {
 public:
  explicit TArrayCursor(ArrayType& InArray) : Array(&InArray) {}

  explicit operator bool() const { return Array->IsValidIndex(Index); }
  auto& operator*() const { return (*Array)[GetIndex()]; }
  auto* operator->() const { return &**this; }
  TArrayCursor& operator++() {
    if (!bRemoved) ++Index;
    bRemoved = false;
    return *this;
  }

  int32 GetIndex() const {
    Check(!bRemoved, "TArray iterator", "the current item was removed");
    return Index;
  }
  /// Keeps the order. The next ++ goes to the item that followed.
  void RemoveCurrent() {
    Array->RemoveAt(GetIndex());
    bRemoved = true;
  }

 private:
  ArrayType* Array;
  int32 Index = 0;
  bool bRemoved = false;
};

}  // namespace lasthit::Detail
