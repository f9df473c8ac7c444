// TArray's second parameter, which says where its items lie.
#pragma once

#include <concepts>
#include <lasthit/containers/core.hpp>

namespace lasthit {

/// Up to Number items lie inside the array itself. More than that all move to the heap.
template <uint32 Number>
struct TInlineAllocator {
  static constexpr int32 NumInline = static_cast<int32>(Number);
};

struct FDefaultAllocator {
  static constexpr int32 NumInline = 0;
};

/// Removals accept it and ignore it, since none of them ever shrinks an array.
enum class EAllowShrinking : uint8 { No, Yes };

namespace Detail {

/// Older Unreal code passes a bool.
struct FShrinking {
  FShrinking() = default;
  FShrinking(EAllowShrinking /*Allow*/) {}
  FShrinking(std::same_as<bool> auto /*bAllow*/) {}
};

/// Raw room for Number items.
template <typename T, int32 Number>
struct TInlineStorage {
  T* Get() { return reinterpret_cast<T*>(Bytes); }

  alignas(T) std::byte
      Bytes[sizeof(T) * static_cast<std::size_t>(Number)];  // NOLINT(bugprone-sizeof-expression)
};

/// This one takes no room, and T may be incomplete.
template <typename T>
struct TInlineStorage<T, 0> {
  static T* Get() { return nullptr; }
};

}  // namespace Detail
}  // namespace lasthit
