// From a Lua table to a typed request, as its description says. It takes the shapes that the JSON
// reader takes, and leaves ranges and the rules between members to the engine. Whatever does not
// fit is thrown as a BadMember.
#pragma once

#include "proto/codec/short_forms.hpp"
#include "proto/schema/checks.hpp"
#include "proto/schema/method_table.hpp"
#include "server/script/json_values.hpp"

namespace lasthit::lua {

class TableReader {
 public:
  TableReader(lua_State* lua, const FlagNames& known_flags)
      : lua_(lua), meter_(&Meter::of(lua)), known_flags_(&known_flags) {}

  /// `selector` is that of another form of the method, which is passed over.
  template <typename Request>
  void read_request(int index, Request& request, std::string_view selector) const {
    if constexpr (requires { request.hits; }) {
      read_hits(index, request);
    } else {
      read_members(index, request,
                   [&](std::string_view name) { return !name.empty() && name == selector; });
    }
  }

  template <typename T>
  void read(int index, T& out, const Rule& rule) const {
    meter_->charge(4);
    if constexpr (Is<T, bool>) {
      require(lua_isboolean(lua_, index), "true or false");
      out = lua_toboolean(lua_, index) != 0;
    } else if constexpr (std::is_arithmetic_v<T>) {
      out = static_cast<T>(static_cast<T>(number(index, rule, std::integral<T>)) +
                           T{0});  // The sum turns -0 into 0.
    } else if constexpr (std::is_enum_v<T>) {
      const auto choice = find_name(names_of(T{}), text(index));
      if (!choice) fail_as_not(Reason::BadValue, one_of(names_of(T{}), "\""));
      out = static_cast<T>(*choice);
    } else if constexpr (Text<T>) {
      out = T(text(index));
    } else if constexpr (Variant<T>) {
      read_variant(index, out, rule);
    } else if constexpr (Optional<T>) {
      if (!Is<T, Home> || rule.form != Form::OrEmpty || !is_empty_table(index))
        read(index, out.emplace(), rule);
    } else if constexpr (Is<T, Resistances, Data>) {
      read_named(index, out);
    } else if constexpr (Array<T>) {
      read_list(index, out, rule);
    } else if constexpr (Tuple<T>) {
      read_tuple(index, out);
    } else {
      read_members(index, out, [](std::string_view /*name*/) { return false; });
    }
  }

 private:
  /// A single hit may stand beside the other members. Mostly there are none, and one pass is
  /// enough.
  void read_hits(int index, auto& request) const {
    SingleHit single;
    bool is_listed = false;
    bool has_others = false;
    read_members(index, single, [&](std::string_view name) {
      is_listed |= name == "hits";
      return has_others = true;
    });
    const auto is_single = [](std::string_view name) {
      return outline_of<SingleHit>.index_of(name) < outline_of<SingleHit>.size;
    };
    if (has_others) read_members(index, request, is_single);
    add_single_hit(single, is_listed, request.hits);
  }

  static void require(bool holds, std::string_view wanted) {
    if (!holds) fail_as_not(Reason::WrongType, wanted);
  }

  double number(int index, const Rule& rule, bool is_whole) const {
    const double value = lua_tonumber(lua_, index);
    require(lua_type(lua_, index) == LUA_TNUMBER && std::isfinite(value) &&
                (!is_whole || lua_isinteger(lua_, index) != 0 || value == std::floor(value)),
            is_whole ? "an integer" : "a number");
    check_number(value, rule);
    return value;
  }

  std::string_view text(int index) const {
    require(is_text(lua_, index), "a string");
    const std::string_view bytes = text_at(lua_, index);
    meter_->charge(std::ssize(bytes) / 2);
    if (!is_utf8(bytes)) fail_as_not(Reason::BadValue, "UTF-8");
    return bytes;
  }

  /// Pushes a table's contents, and returns their index.
  int open(int index, std::string_view wanted, int room = 4) const {
    require(lua_istable(lua_, index), wanted);
    luaL_checkstack(lua_, room + 4, nullptr);
    push_contents(lua_, index);
    return lua_gettop(lua_);
  }

  /// How many pairs it has. In an array, those are its items.
  int32 count_pairs(int table) const {
    int32 count = 0;
    for_each_pair(lua_, table, [&] { ++count; });
    meter_->charge(2 * int64{count});
    return count;
  }

  bool is_empty_table(int index) const {
    const bool is_empty = count_pairs(open(index, "a table")) == 0;
    lua_pop(lua_, 1);
    return is_empty;
  }

  void read_item(int table, int32 at, auto& out, const Rule& rule) const {
    require(lua_rawgeti(lua_, table, at + 1) != LUA_TNIL,
            "given, in an array with no gaps or names");
    read(lua_gettop(lua_), out, rule);
    lua_pop(lua_, 1);
  }

  template <typename T>
  void read_variant(int index, T& out, const Rule& rule) const {
    const auto fits = [type = lua_type(lua_, index)]<typename Held>(std::size_t /*index*/) {
      return type == (Is<Held, bool>               ? LUA_TBOOLEAN
                      : Text<Held>                 ? LUA_TSTRING
                      : std::is_arithmetic_v<Held> ? LUA_TNUMBER
                                                   : LUA_TTABLE);
    };
    const auto fill = [&]<typename Held>(Held& held) {
      if constexpr (Is<Held, double>) {
        held = lua_tonumber(lua_, index) + 0.0;
      } else {
        this->read(index, held, rule);
      }
    };
    require(fill_variant(out, fits, fill),
            Is<T, Quarry> ? "an id or a table" : "a number, a string, true or false");
  }

  /// By name, so that the first fault is the same on every run.
  template <typename Item>
  void read_named(int index, TArray<Item>& out) const {
    const int table = open(index, "a table");
    TArray<std::string_view, TInlineAllocator<8>> names;
    for_each_pair(lua_, table, [&] {
      require(is_text(lua_, -2), "a table with names as keys");
      meter_->charge(16);
      names.Add(text_at(lua_, -2));
    });
    names.Sort();
    for (const std::string_view name : names) {
      lua_pushlstring(lua_, name.data(), name.size());
      auto& [key, value] = out[out.Emplace()];
      read(table + 1, key, {});
      lua_rawget(lua_, table);
      within(name.size() <= limits::name_bytes ? name : "",
             [&] { read(table + 1, value, resistance_range); });
      lua_pop(lua_, 1);
    }
    lua_pop(lua_, 1);
  }

  template <typename T>
  void read_list(int index, TArray<T>& items, const Rule& rule) const {
    if constexpr (Is<T, FString>) {
      if (rule.form == Form::Flags && is_text(lua_, index))
        return void(items = flags_in(text(index), *known_flags_));
    }
    if (rule.form == Form::OneOrMany && !lua_istable(lua_, index))
      return read(index, items[items.Emplace()], rule);
    const int table = open(index, "an array");
    const int32 count = std::min(count_pairs(table), rule.most_items + 1);
    meter_->charge_bytes(sizeof(T) * static_cast<std::size_t>(count));
    items.Reserve(count);
    for (int32 at = 0; at < count; ++at) {
      within(at, [&] {
        read_item(table, at, items[items.Emplace()], rule);
        if constexpr (Is<T, FString>) {
          if (rule.form == Form::Flags) add_flag(items.Pop(), *known_flags_, items);
        }
      });
    }
    lua_pop(lua_, 1);
  }

  template <typename T>
  void read_tuple(int index, T& tuple) const {
    const int32 count = lua_istable(lua_, index) ? count_pairs(open(index, "")) : 0;
    if (std::cmp_less(count, outline_of<T>.required) || std::cmp_greater(count, outline_of<T>.size))
      fail_as_not(Reason::WrongType, shapes_of(outline_of<T>));
    describe(tuple, [&, table = lua_gettop(lua_), at = 0](Key key, auto& member, const Rule& rule,
                                                          const char* /*help*/) mutable {
      if (at < count)
        within(TupleItem{key.name, at}, [&] { this->read_item(table, at, member, rule); });
      ++at;
    });
    lua_pop(lua_, 1);
  }

  /// is_other(name) says whether a name that the message lacks may be there all the same.
  template <typename T>
  void read_members(int index, T& message, auto is_other) const {
    constexpr const Outline& outline = outline_of<T>;
    const int table = open(index, "a table", static_cast<int>(outline.size));
    std::array<int, outline.size> given{};  // Each value stays on the stack, under the last key.
    std::optional<std::string_view> unknown;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      meter_->charge(4);
      require(is_text(lua_, -2), "a table with names as keys");
      const std::string_view name = text_at(lua_, -2);
      if (const std::size_t at = outline.index_of(name); at < outline.size) {
        lua_insert(lua_, -2);
        given[at] = lua_gettop(lua_) - 1;
        continue;
      }
      if (!is_other(name) && (!unknown || name < *unknown)) unknown = name;
      lua_pop(lua_, 1);
    }
    if (unknown) throw BadMember::unknown_name(readable(*unknown, limits::name_bytes));
    describe(message, [&, next = given.data()](Key key, auto& member, const Rule& rule,
                                               const char* /*help*/) mutable {
      if (const int value = *next++; value != 0) {
        within(key.name, [&] { this->read(value, member, rule); });
      } else if (rule.presence == Presence::Required) {
        throw BadMember(Reason::MissingParameter, "is required", key.name);
      }
    });
    lua_settop(lua_, table - 1);
  }

  lua_State* lua_;
  Meter* meter_;
  const FlagNames* known_flags_;
};

}  // namespace lasthit::lua
