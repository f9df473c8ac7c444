// Raw storage for the containers. Plain data goes through realloc, which grows a large block by
// remapping its pages instead of copying them.
#pragma once

#include <algorithm>
#include <lasthit/containers/core.hpp>
#include <memory>
#include <new>

namespace lasthit::Detail {

template <typename T>
inline constexpr bool bReallocatable =
    std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t);

/// The capacity to which a container grows when Needed items no longer fit in Capacity.
constexpr int32 GrownCapacity(int32 Capacity, int32 Needed) {
  if (Capacity == 0 && Needed <= 4) return 4;
  const int64 Wide = Needed;
  return static_cast<int32>(std::min<int64>(Wide + (3 * Wide / 8) + 16, MaxNum));
}

template <typename T>
constexpr std::size_t BytesFor(int32 Count) {
  return sizeof(T) * static_cast<std::size_t>(Count);  // NOLINT(bugprone-sizeof-expression)
}

struct FFreeStorage {
  template <typename T>
  void operator()(T* Storage) const noexcept {
    if constexpr (bReallocatable<T>) {
      std::free(static_cast<void*>(Storage));
    } else {
      ::operator delete(static_cast<void*>(Storage), std::align_val_t{alignof(T)});
    }
  }
};

/// Gives Storage room for exactly Capacity items. Unless they can move as bytes, Transfer(New)
/// must carry the live ones over. If anything throws, Storage is as it was.
template <typename T, typename TransferType>
void ResizeStorage(T*& Storage, int32 Capacity, TransferType Transfer) {
  if (Capacity == 0) {
    FFreeStorage{}(Storage);
    Storage = nullptr;
  } else if constexpr (bReallocatable<T>) {
    void* Resized = std::realloc(static_cast<void*>(Storage), BytesFor<T>(Capacity));
    if (Resized == nullptr) throw std::bad_alloc();
    Storage = static_cast<T*>(Resized);
  } else {
    std::unique_ptr<T, FFreeStorage> Fresh(
        static_cast<T*>(::operator new(BytesFor<T>(Capacity), std::align_val_t{alignof(T)})));
    Transfer(Fresh.get());
    FFreeStorage{}(Storage);
    Storage = Fresh.release();
  }
}

template <typename T>
std::unique_ptr<T, FFreeStorage> NewStorage(int32 Capacity) {
  T* Storage = nullptr;
  ResizeStorage(Storage, Capacity, [](T* /*Fresh*/) {});
  return std::unique_ptr<T, FFreeStorage>(Storage);
}

}  // namespace lasthit::Detail
