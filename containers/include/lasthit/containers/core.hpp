// The small names that every container shares, and the way a misuse stops the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <lasthit/containers/detail/compiler.hpp>
#include <limits>
#include <type_traits>

#ifndef TEXT
#define TEXT(Literal) Literal
#endif

#ifndef FORCEINLINE
#define FORCEINLINE inline __attribute__((always_inline))
#endif

// Debug and sanitizer builds catch a container that is resized inside a ranged-for.
#ifndef LASTHIT_CHECKED_ITERATORS
#if !defined(NDEBUG) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LASTHIT_CHECKED_ITERATORS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LASTHIT_CHECKED_ITERATORS 1
#endif
#endif
#endif
#ifndef LASTHIT_CHECKED_ITERATORS
#define LASTHIT_CHECKED_ITERATORS 0
#endif

namespace lasthit {

using int8 = std::int8_t;
using int16 = std::int16_t;
using int32 = std::int32_t;
using int64 = std::int64_t;
using uint8 = std::uint8_t;
using uint16 = std::uint16_t;
using uint32 = std::uint32_t;
using uint64 = std::uint64_t;
using TCHAR = char;

inline constexpr int32 INDEX_NONE = -1;

/// std::move that refuses a const object, which would be copied in silence.
template <typename T>
constexpr std::remove_reference_t<T>&& MoveTemp(T&& Value) noexcept {
  static_assert(!std::is_const_v<std::remove_reference_t<T>>, "MoveTemp of a const object copies");
  return static_cast<std::remove_reference_t<T>&&>(Value);
}

struct FMemory {
  /// std::memcpy, but null pointers are allowed when Size is 0.
  static void* Memcpy(void* Destination, const void* From, std::size_t Size) {
    return Size == 0 ? Destination : std::memcpy(Destination, From, Size);
  }
};

/// The parameter type with which a T is looked up. FString makes it a view, so that a search for a
/// literal allocates nothing.
template <typename T>
struct TLookup {
  using Type = const T&;
};

namespace Detail {

inline constexpr bool bCheckedIterators = LASTHIT_CHECKED_ITERATORS != 0;
inline constexpr int32 MaxNum = std::numeric_limits<int32>::max();

[[noreturn, gnu::cold, gnu::noinline]] inline void Fail(const char* Where, const char* What) {
  std::fprintf(stderr, "lasthit: %s: %s\n", Where, What);
  std::abort();
}

[[noreturn, gnu::cold, gnu::noinline]] inline void FailIndex(const char* Where, int64 Index,
                                                             int64 Size) {
  std::fprintf(stderr, "lasthit: %s: index %lld is out of bounds for a size of %lld\n", Where,
               static_cast<long long>(Index), static_cast<long long>(Size));
  std::abort();
}

/// Stops the program, in every build, unless the condition holds.
inline void Check(bool bHolds, const char* Where, const char* What) {
  if (!bHolds) [[unlikely]]
    Fail(Where, What);
}

inline void CheckIndex(int32 Index, int32 Size, const char* Where) {
  if (static_cast<uint32>(Index) >= static_cast<uint32>(Size)) [[unlikely]] {
    FailIndex(Where, Index, Size);
  }
}

/// Have + More, stopping on a negative More or a sum that no int32 holds.
inline int32 CheckedSum(int32 Have, int64 More, const char* Where) {
  Check(More >= 0, Where, "the count is negative");
  Check(More <= MaxNum - Have, Where, "more than 2^31-1 items");
  return static_cast<int32>(Have + More);
}

inline int32 CheckedCount(int64 Count, const char* Where) { return CheckedSum(0, Count, Where); }

}  // namespace Detail
}  // namespace lasthit
