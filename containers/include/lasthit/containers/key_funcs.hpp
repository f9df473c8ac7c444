// KeyFuncs tell a set or map how to find an element's key, compare two keys, and hash one.
#pragma once

#include <lasthit/containers/hash.hpp>

namespace lasthit {

template <typename KeyType, typename ValueType>
struct TPair {
  KeyType Key;
  ValueType Value;

  friend bool operator==(const TPair&, const TPair&) = default;
};

/// Derive from this, and add static GetSetKey(Element), Matches(A, B) and GetKeyHash(Key).
template <typename ElementType, typename InKeyType>
struct BaseKeyFuncs {
  using KeyType = InKeyType;
  using KeyInitType = const InKeyType&;
  using ElementInitType = const ElementType&;
};

/// Keys are compared with == and hashed with a free GetTypeHash.
template <typename ElementType>
struct DefaultKeyFuncs : BaseKeyFuncs<ElementType, ElementType> {
  using KeyInitType = typename TLookup<ElementType>::Type;

  static KeyInitType GetSetKey(const ElementType& Element) { return Element; }
  static bool Matches(KeyInitType A, KeyInitType B) { return A == B; }
  static uint32 GetKeyHash(KeyInitType Key) { return GetTypeHash(Key); }
};

/// Applies a set's KeyFuncs to the keys of a map.
template <typename KeyType, typename ValueType, typename SetKeyFuncs = DefaultKeyFuncs<KeyType>>
struct TDefaultMapKeyFuncs : SetKeyFuncs {
  using ElementInitType = const TPair<KeyType, ValueType>&;

  static decltype(auto) GetSetKey(ElementInitType Pair) { return SetKeyFuncs::GetSetKey(Pair.Key); }
};

namespace Detail {

/// Integer keys under the default rules skip GetTypeHash: the index mixes all 64 bits itself.
template <typename KeyFuncs>
inline constexpr bool bIntegerKeys = false;
template <typename K>
inline constexpr bool bIntegerKeys<DefaultKeyFuncs<K>> = std::is_integral_v<K>;
template <typename K, typename V>
inline constexpr bool bIntegerKeys<TDefaultMapKeyFuncs<K, V>> = std::is_integral_v<K>;

template <typename KeyFuncs>
uint64 KeyBits(typename KeyFuncs::KeyInitType Key) {
  if constexpr (bIntegerKeys<KeyFuncs>) {
    return static_cast<uint64>(Key);
  } else {
    return KeyFuncs::GetKeyHash(Key);
  }
}

}  // namespace Detail
}  // namespace lasthit
