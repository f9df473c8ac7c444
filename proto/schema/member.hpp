// The words in which a message is described. Each message has one function,
//
//   describe(message, field)
//
// which calls field(key, member, rule, help) for each member. The JSON and binary codecs, the
// validator, the digest, the OpenRPC document and the command line's flags are such `field`s.
#pragma once

#include <concepts>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/messages.hpp>

namespace lasthit {

/// A member's name on the wire. One that is stored on disk also has a tag, as in {"hp", 3}.
struct Key {
  static constexpr uint8 unstored = 0;

  constexpr Key(const char* text, uint8 number = unstored) : name(text), tag(number) {}

  std::string_view name;
  uint8 tag;
};

enum class Presence : uint8 {
  Usual,     ///< Always written, unless it is an empty optional. A request may leave it out.
  Required,  ///< A request must give it.
  IfSet,     ///< Left out when it is zero, false or empty.
  OrNull,    ///< An empty optional is written as null.
  Absent,    ///< Left out, and need not be there to be read.
};

enum class Form : uint8 {
  Plain,
  OneOrMany,   ///< A list, which may be given as its only item.
  Flags,       ///< A list of flag names, which may be given as one string.
  DamageType,  ///< The name of a type of damage.
  WorldName,
  Field,     ///< The name of a field that a row can have.
  OrEmpty,   ///< An optional position, which may be given as [] for none.
  Selector,  ///< No member of the struct. `true` picks this request among those of one method.
  Lead,      ///< To give it picks this request among those of one method.
};

/// What a member may hold beyond what its type says. The bounds are those of a number, or of a
/// text's length in bytes. For a list, they are those of each item.
struct Rule {
  static constexpr int64 unbounded = std::numeric_limits<int64>::max();

  int64 least = 0;
  int64 most = unbounded;
  int32 most_items = limits::list_items;
  Presence presence = Presence::Usual;
  Form form = Form::Plain;

  constexpr Rule with(Presence other) const { return {least, most, most_items, other, form}; }
};

constexpr Rule required(Rule rule = {}) { return rule.with(Presence::Required); }
constexpr Rule if_set(Rule rule = {}) { return rule.with(Presence::IfSet); }
constexpr Rule or_null(Rule rule = {}) { return rule.with(Presence::OrNull); }

/// T is one of Types, const or not.
template <typename T, typename... Types>
concept Is = (std::same_as<std::remove_const_t<T>, Types> || ...);

/// Stored without tags. Members may be left out only at its end.
template <typename T>
concept Packed = Is<T, Position, Motion, Hit, Placement, Once>;

/// An array of its members on the wire.
template <typename T>
concept Tuple = Packed<T> || Is<T, Credit>;

template <typename T>
concept Message = std::is_class_v<T> && std::is_aggregate_v<T>;

template <typename T>
concept Optional = Is<T, std::optional<typename T::value_type>, Boxed<typename T::value_type>>;

/// UTF-8. All but RawJson are a string on the wire.
template <typename T>
concept Text = Is<T, FString, std::string, RowField, RawJson>;

/// One of several types, which the wire tells apart by their JSON types.
template <typename T>
concept Variant = Is<T, DataValue, Quarry>;

template <typename T>
concept Array = requires(T& items) { items.GetData(); };

/// For a member or a base whose own members stand on the wire as its owner's.
template <typename Part>
constexpr void count_as_one(auto& field) {
  if constexpr (requires { field.template count_as_one<Part>(); })
    field.template count_as_one<Part>();
}
template <typename Part>
constexpr void flatten(Part& part, auto& field, auto... options) {
  count_as_one<Part>(field);
  describe(part, field, options...);
}

/// Gives a variant the first of its types for which wanted.operator()<Type>(index) holds, and calls
/// fill on that value. False if there is none.
template <typename... Types>
bool fill_variant(std::variant<Types...>& variant, auto wanted, auto fill) {
  std::size_t index = 0;
  return ((wanted.template operator()<Types>(index++) &&
           (fill(variant.template emplace<Types>()), true)) ||
          ...);
}

template <typename T>
bool is_zero(const T& value) {
  if constexpr (requires { value.IsEmpty(); }) {
    return value.IsEmpty();
  } else if constexpr (Optional<T>) {
    return !value.has_value();
  } else if constexpr (std::equality_comparable<T>) {
    return value == T{};
  } else {
    return false;
  }
}

}  // namespace lasthit
