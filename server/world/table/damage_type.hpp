// A type of damage, held as its own name in lower case. So it needs no table, and comparing two
// takes a few instructions.
#pragma once

#include <array>
#include <bit>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/monster.hpp>

namespace lasthit {

class DamageType {
 public:
  /// No type, which sorts before every other.
  DamageType() = default;
  /// The name must be valid.
  constexpr explicit DamageType(std::string_view name) {
    std::ranges::transform(name, letters_.begin(), [](char letter) {
      return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
  }
  static DamageType of(const std::optional<FString>& name) {
    return name ? DamageType(*name) : DamageType();
  }

  std::string_view name() const { return {letters_.begin(), std::ranges::find(letters_, '\0')}; }

  friend bool operator==(const DamageType& a, const DamageType& b) {
    return std::memcmp(a.letters_.data(), b.letters_.data(), limits::type_bytes) == 0;
  }
  /// Not the order of the names.
  friend std::strong_ordering operator<=>(const DamageType& a, const DamageType& b) {
    return a.words() <=> b.words();
  }
  friend uint32 GetTypeHash(const DamageType& type) {  // NOLINT(readability-identifier-naming)
    return lasthit::GetTypeHash(type.name());
  }

 private:
  using Words = std::array<uint64, limits::type_bytes / 8>;

  Words words() const { return std::bit_cast<Words>(letters_); }

  std::array<char, limits::type_bytes> letters_{};
};

/// Stands in `resist` for every type, and for damage that has none.
inline constexpr DamageType all_types("all");

}  // namespace lasthit
