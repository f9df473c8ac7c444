// From a typed result to the Lua value that its JSON would give, as its description says.
#pragma once

#include <fast_float/fast_float.h>

#include <charconv>

#include "proto/schema/requests.hpp"
#include "server/script/json_values.hpp"

namespace lasthit::lua {

class TableWriter {
 public:
  explicit TableWriter(lua_State* lua) : lua_(lua), meter_(&Meter::of(lua)) {}

  template <typename T>
  void push(const T& value) const {
    meter_->charge(6);
    if constexpr (Is<T, bool>) {
      lua_pushboolean(lua_, value);
    } else if constexpr (std::integral<T>) {
      lua_pushinteger(lua_, static_cast<lua_Integer>(value));
    } else if constexpr (std::floating_point<T>) {
      push_number(lua_, as_written(value));
    } else if constexpr (std::is_enum_v<T>) {
      push_text(lua_, names_of(value)[static_cast<std::size_t>(value)]);
    } else if constexpr (Is<T, RawJson>) {
      push_json(lua_, value);
    } else if constexpr (Text<T>) {
      push_text(lua_, value);
    } else if constexpr (Variant<T>) {
      std::visit([this](const auto& held) { this->push(held); }, value);
    } else if constexpr (Optional<T>) {
      value ? push(*value) : lua_pushnil(lua_);
    } else if constexpr (Is<T, Resistances, Data>) {
      push_table(0, value.Num());
      for (const auto& [name, member] : value) {
        push(name);
        push(member);
        lua_rawset(lua_, -3);
      }
    } else if constexpr (Array<T>) {
      push_table(value.Num(), 0);
      for (lua_Integer at = 0; const auto& item : value) set_item(++at, item);
    } else if constexpr (Tuple<T>) {
      push_table(static_cast<int>(outline_of<T>.size), 0);
      describe(value, [this, at = 0](Key, const auto& member, const Rule&, const char*) mutable {
        this->set_item(++at, member);
      });
    } else {
      push_members(value);
    }
  }

 private:
  static double as_written(double number) { return number; }
  /// So 0.1 comes back as 0.1.
  double as_written(float number) const {
    if (std::abs(number) < 0x1p23F && number == static_cast<float>(static_cast<int32>(number)))
      return number;
    meter_->charge(10);
    std::array<char, 32> digits;
    double wide = 0;
    const char* const end = std::to_chars(digits.data(), &digits.back(), number).ptr;
    fast_float::from_chars(digits.data(), end, wide);
    return wide;
  }

  template <typename T>
  static bool is_sent(const T& member, const Rule& rule) {
    return rule.presence != Presence::Absent &&
           !((Optional<T> || rule.presence == Presence::IfSet) && is_zero(member));
  }

  void push_table(int items, int members) const {
    luaL_checkstack(lua_, 3, nullptr);
    lua_createtable(lua_, items, members);
  }
  void set_item(lua_Integer at, const auto& item) const {
    push(item);
    lua_rawseti(lua_, -2, at);
  }
  void push_members(const auto& message) const {
    int count = 0;
    describe(message, [&](Key, const auto& member, const Rule& rule, const char*) {
      count += is_sent(member, rule);
    });
    push_table(0, count);
    describe(message, [this](Key key, const auto& member, const Rule& rule, const char* /*help*/) {
      if (!is_sent(member, rule)) return;
      this->push(member);
      lua_setfield(lua_, -2, key.name.data());  // A key's name is a literal.
    });
  }

  lua_State* lua_;
  Meter* meter_;
};

}  // namespace lasthit::lua
