// What a description says, worked out at compile time. Asking for it also checks the description,
// so a member that is added to a struct and not described fails to compile.
#pragma once

#include <array>

#include "proto/schema/member.hpp"

namespace lasthit {
namespace detail {

struct Anything {
  template <typename T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

/// A T that is never constructed. At compile time its members can be named, though not read.
template <typename T>
union Unconstructed {
  constexpr Unconstructed() {}
  constexpr ~Unconstructed() {}  // NOLINT(modernize-use-equals-default): that would delete it.

  char nothing = 0;
  T value;
};

}  // namespace detail

/// How many members an aggregate has: the most values that can stand in its braces.
template <typename T, typename... Values>
constexpr std::size_t member_count() {
  if constexpr (requires { T{Values()..., detail::Anything()}; }) {
    return member_count<T, Values..., detail::Anything>();
  } else {
    return sizeof...(Values);
  }
}

/// Whether all that the rule lets in fits the member's type, and can be read back from disk.
template <typename T>
constexpr bool is_storable(const Rule& rule) {
  if constexpr (Optional<T> || Array<T>) {
    return is_storable<typename T::value_type>(rule);
  } else if constexpr (std::integral<T> && !Is<T, bool>) {
    return (rule.least >= 0 || Is<T, int16, int32>) && std::in_range<T>(rule.most);
  } else {
    return true;
  }
}

struct Outline {
  std::array<std::string_view, 32> names;
  std::size_t size = 0;
  std::size_t required = 0;  ///< How many there are up to the last required one.
  std::string_view selector;
  bool has_switch = false;  ///< Whether the selector is true or false, and not merely given.
  std::size_t members = 0;  ///< Of the struct itself.
  std::array<bool, 256> tags{};
  bool repeats_a_tag = false;
  bool can_be_stored = true;

  /// `size` if there is no such name.
  constexpr std::size_t index_of(std::string_view name) const {
    return static_cast<std::size_t>(std::find(names.data(), &names[size], name) - names.data());
  }

  template <typename T>
  constexpr void operator()(Key key, T& /*member*/, const Rule& rule, const char* /*help*/) {
    names[size++] = key.name;
    if (rule.presence == Presence::Required) required = size;
    if (rule.form == Form::Selector || rule.form == Form::Lead) selector = key.name;
    has_switch |= rule.form == Form::Selector;
    if (rule.form != Form::Selector) ++members;
    repeats_a_tag |= key.tag != Key::unstored && std::exchange(tags[key.tag], true);
    can_be_stored &= key.tag == Key::unstored || is_storable<T>(rule);
  }
  template <typename Part>
  constexpr void count_as_one() {
    members -= member_count<Part>() - 1;
  }
};

template <typename T>
inline constexpr Outline outline_of = [] {
  constexpr Outline outline = [] {
    detail::Unconstructed<T> message;
    Outline found;
    describe(message.value, found);
    return found;
  }();
  static_assert(outline.members == member_count<T>(), "describe() must name every member");
  static_assert(!outline.repeats_a_tag, "two members have the same tag");
  static_assert(outline.can_be_stored, "a stored member needs a narrower range");
  return outline;
}();

}  // namespace lasthit
