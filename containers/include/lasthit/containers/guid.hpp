// FGuid: a 128-bit identifier. All zeros stands for none.
#pragma once

#include <lasthit/containers/string.hpp>

namespace lasthit {

struct FGuid {
  constexpr FGuid() = default;
  constexpr FGuid(uint32 InA, uint32 InB, uint32 InC, uint32 InD)
      : A(InA), B(InB), C(InC), D(InD) {}

  /// 128 bits from std::random_device.
  static FGuid NewGuid() {
    const uint64 High = Detail::RandomBits();
    const uint64 Low = Detail::RandomBits();
    return {static_cast<uint32>(High >> 32), static_cast<uint32>(High),
            static_cast<uint32>(Low >> 32), static_cast<uint32>(Low)};
  }

  constexpr bool IsValid() const { return (A | B | C | D) != 0; }
  /// 32 upper-case hex digits.
  FString ToString() const { return FString::Printf("%08X%08X%08X%08X", A, B, C, D); }

  friend constexpr auto operator<=>(const FGuid&, const FGuid&) = default;

  uint32 A = 0;
  uint32 B = 0;
  uint32 C = 0;
  uint32 D = 0;
};

inline uint32 GetTypeHash(const FGuid& Guid) {
  return HashCombine(HashCombine(Guid.A, Guid.B), HashCombine(Guid.C, Guid.D));
}

inline FString LexToString(const FGuid& Guid) { return Guid.ToString(); }

}  // namespace lasthit
