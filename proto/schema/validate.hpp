// Holds a typed message against its description, and against the rules between its members.
#pragma once

#include "proto/schema/checks.hpp"
#include "proto/schema/requests.hpp"

namespace lasthit {

struct ListLengths {
  int32 longest = 0;
  /// It ranks after other refusals, so it is not thrown.
  std::optional<RpcError> too_long;
};

class Validator {
 public:
  explicit Validator(const FlagNames& known_flags) : known_flags_(&known_flags) {}

  /// Throws RpcError for a bad parameter.
  [[gnu::flatten]] ListLengths validate(const auto& message) try {
    visit(message, {});
    return {longest_, passed_limit_ == 0 ? std::nullopt : name_long_list(message)};
  } catch (const BadMember& fault) {
    throw fault.error();
  }

 private:
  /// Goes over the message again, this time stopping at the list.
  [[gnu::cold, gnu::noinline]] std::optional<RpcError> name_long_list(const auto& message) try {
    stops_at_long_list_ = true;
    visit(message, {});
    return std::nullopt;
  } catch (const BadMember& list) {
    return RpcError(Reason::ListTooLong,
                    list.place() + " has more than " + std::to_string(passed_limit_) + " items",
                    {list.path(), passed_limit_});
  }

  template <typename T>
  void visit(const T& value, const Rule& rule) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (!is_plainly_valid(value, rule)) check_number(static_cast<double>(value), rule);
    } else if constexpr (std::is_enum_v<T>) {
      if (static_cast<std::size_t>(value) >= names_of(value).size())
        fail_as_not(Reason::BadValue, "a known name");
    } else if constexpr (Text<T>) {
      check_name(value, rule);
      if (rule.form == Form::Flags) check_flag(std::string_view(value), *known_flags_);
    } else if constexpr (std::derived_from<T, std::string>) {
      check_text(value, rule);
    } else if constexpr (Variant<T>) {
      std::visit([&](const auto& held) { this->visit(held, rule); }, value);
    } else if constexpr (Optional<T>) {
      if (value) visit(*value, rule);
    } else if constexpr (Is<T, Resistances, Data>) {
      check(value);
      note_length(value.Num(), rule.most_items);
    } else if constexpr (Array<T>) {
      note_length(value.Num(), rule.most_items);
      int32 index = 0;
      for (const auto& item : value) {
        if (!is_plainly_valid(item, rule)) within(index, [&] { visit(item, rule); });
        ++index;
      }
    } else {
      describe(value, [this, index = 0](Key key, const auto& member, const Rule& its,
                                        const char* /*help*/) mutable {
        within(place_in<T>(key.name, index++), [&] { this->visit(member, its); });
      });
      check(value);
    }
  }

  /// A test without calls for hits and moves, which come by the thousand. It assumes that no rule
  /// binds their members to each other.
  template <typename T>
  static bool is_plainly_valid(const T& value, const Rule& rule) {
    bool holds = false;
    if constexpr (std::is_arithmetic_v<T>) {
      const auto number = static_cast<std::conditional_t<std::integral<T>, int64, double>>(value);
      using Wide = decltype(number);
      holds = number >= static_cast<Wide>(rule.least) && number <= static_cast<Wide>(rule.most);
    } else if constexpr (Optional<T>) {
      holds = !value || is_plainly_valid(*value, rule);
    } else if constexpr (Is<T, Hit, Placement>) {
      holds = true;
      describe(value, [&](Key, const auto& member, const Rule& its, const char* /*help*/) {
        holds &= is_plainly_valid(member, its);
      });
    }
    return holds;
  }

  void note_length(int32 items, int32 most) {
    longest_ = std::max(longest_, items);
    if (items <= most) return;
    passed_limit_ = most;
    if (stops_at_long_list_) throw BadMember(most, "is too long");
  }

  const FlagNames* known_flags_;
  int32 longest_ = 0;
  int32 passed_limit_ = 0;
  bool stops_at_long_list_ = false;
};

}  // namespace lasthit
