// GetTypeHash for the built-in key types. The values are seeded anew in each process, so that
// nobody can prepare keys that collide: never store one.
#pragma once

#include <lasthit/containers/core.hpp>
#include <random>
#include <string>
#include <string_view>

namespace lasthit {
namespace Detail {

inline uint64 RandomBits() {
  thread_local std::random_device Device;
  return (uint64{Device()} << 32) | Device();
}

inline uint64 ProcessSeed() {
  static const uint64 Seed = RandomBits();
  return Seed;
}

/// Spreads every bit of Value over the whole result, by folding a 128-bit product.
inline uint64 Mix(uint64 Value) {
  const auto Product = UInt128{Value} * 0x9E3779B97F4A7C15U;
  return static_cast<uint64>(Product) ^ static_cast<uint64>(Product >> 64);
}

inline uint32 HashBits(uint64 Bits) { return static_cast<uint32>(Mix(Bits ^ ProcessSeed())); }

/// Turns A-Z to a-z in each of eight bytes.
constexpr uint64 FoldCase(uint64 Raw) {
  constexpr uint64 Each = 0x0101010101010101U;
  const uint64 Ascii = Raw & (0x7F * Each);
  const uint64 FromA = Ascii + ((0x80 - 'A') * Each);
  const uint64 PastZ = Ascii + ((0x7F - 'Z') * Each);
  return Raw | ((FromA & ~PastZ & ~Raw & (0x80 * Each)) >> 2);
}

inline uint32 HashText(std::string_view Text, bool bFoldCase) {
  uint64 Hash = Mix(ProcessSeed() ^ Text.size());
  for (std::size_t At = 0; At < Text.size(); At += 8) {
    uint64 Raw = 0;
    std::memcpy(&Raw, Text.data() + At, Text.size() - At < 8 ? Text.size() - At : 8);
    Hash = Mix(Hash ^ (bFoldCase ? FoldCase(Raw) : Raw));
  }
  return static_cast<uint32>(Mix(Hash));
}

}  // namespace Detail

template <typename T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
uint32 GetTypeHash(T Key) {
  return Detail::HashBits(static_cast<uint64>(Key));
}

template <typename T>
uint32 GetTypeHash(T* Key) {
  return Detail::HashBits(reinterpret_cast<std::uintptr_t>(Key));
}

/// Standard strings are hashed with their case, as they are compared.
template <typename T>
  requires std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>
uint32 GetTypeHash(const T& Key) {
  return Detail::HashText(Key, false);
}

/// The hash of a key with two parts. The order matters.
inline uint32 HashCombine(uint32 First, uint32 Second) {
  return Detail::HashBits((uint64{First} << 32) | Second);
}

}  // namespace lasthit
