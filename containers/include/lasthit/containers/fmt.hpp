// Optional: formatters for fmt 9 or later, which the program that includes this must link.
// An array prints as [1, 2], a set as {1, 2} and a map as {a: 1, b: 2}. A format spec applies to
// each item, or to each value of a map.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lasthit/containers.hpp>

namespace lasthit::Detail {

struct FTextFormatter : fmt::formatter<fmt::string_view> {
  auto format(std::string_view Text, auto& Context) const {
    return fmt::formatter<fmt::string_view>::format({Text.data(), Text.size()}, Context);
  }
};

template <typename T, char Open, char Close>
struct TItemsFormatter {
  constexpr auto parse(auto& Context) { return ItemFormatter.parse(Context); }
  auto format(const auto& Items, auto& Context) const {
    Context.advance_to(fmt::format_to(Context.out(), "{}", Open));
    const char* Between = "";
    for (const T& Item : Items) {
      Context.advance_to(fmt::format_to(Context.out(), "{}", std::exchange(Between, ", ")));
      Context.advance_to(ItemFormatter.format(Item, Context));
    }
    return fmt::format_to(Context.out(), "{}", Close);
  }

  fmt::formatter<T> ItemFormatter;
};

}  // namespace lasthit::Detail

// Without these, fmt's formatter for any range would compete with those below.
template <typename T, typename Allocator>
struct fmt::is_range<lasthit::TArray<T, Allocator>, char> : std::false_type {};
template <typename T, typename KeyFuncs>
struct fmt::is_range<lasthit::TSet<T, KeyFuncs>, char> : std::false_type {};
template <typename K, typename V, typename Allocator, typename KeyFuncs>
struct fmt::is_range<lasthit::TMap<K, V, Allocator, KeyFuncs>, char> : std::false_type {};
template <typename K, typename V, typename Allocator, typename KeyFuncs>
struct fmt::is_range<lasthit::TMultiMap<K, V, Allocator, KeyFuncs>, char> : std::false_type {};

template <>
struct fmt::formatter<lasthit::FString> : lasthit::Detail::FTextFormatter {};

template <>
struct fmt::formatter<lasthit::FStringView> : lasthit::Detail::FTextFormatter {};

template <>
struct fmt::formatter<lasthit::FGuid> : lasthit::Detail::FTextFormatter {
  auto format(const lasthit::FGuid& Guid, auto& Context) const {
    return FTextFormatter::format(Guid.ToString(), Context);
  }
};

template <typename K, typename V>
struct fmt::formatter<lasthit::TPair<K, V>> {
  constexpr auto parse(auto& Context) { return ValueFormatter.parse(Context); }
  auto format(const lasthit::TPair<K, V>& Pair, auto& Context) const {
    Context.advance_to(fmt::format_to(Context.out(), "{}: ", Pair.Key));
    return ValueFormatter.format(Pair.Value, Context);
  }

  fmt::formatter<V> ValueFormatter;
};

template <typename T, typename Allocator>
struct fmt::formatter<lasthit::TArray<T, Allocator>>
    : lasthit::Detail::TItemsFormatter<T, '[', ']'> {};

template <typename T, typename KeyFuncs>
struct fmt::formatter<lasthit::TSet<T, KeyFuncs>> : lasthit::Detail::TItemsFormatter<T, '{', '}'> {
};

template <typename K, typename V, typename Allocator, typename KeyFuncs>
struct fmt::formatter<lasthit::TMap<K, V, Allocator, KeyFuncs>>
    : lasthit::Detail::TItemsFormatter<lasthit::TPair<K, V>, '{', '}'> {};

template <typename K, typename V, typename Allocator, typename KeyFuncs>
struct fmt::formatter<lasthit::TMultiMap<K, V, Allocator, KeyFuncs>>
    : lasthit::Detail::TItemsFormatter<lasthit::TPair<K, V>, '{', '}'> {};
