#include "server/script/json_values.hpp"

#include <simdjson.h>

#include <charconv>
#include <cmath>

#include "proto/codec/json_writer.hpp"

namespace lasthit::lua {
namespace {

constexpr int64 units_a_value = 8;

void push_element(lua_State* lua, simdjson::dom::element json) {
  Meter::of(lua).charge(units_a_value);
  luaL_checkstack(lua, 3, nullptr);
  if (json.is_string()) return push_text(lua, json.get_string().value_unsafe());
  if (json.is_int64()) return lua_pushinteger(lua, json.get_int64().value_unsafe());
  if (json.is_number()) return push_number(lua, json.get_double().value_unsafe());
  if (json.is_bool()) return lua_pushboolean(lua, static_cast<int>(json.get_bool().value_unsafe()));
  if (json.is_null()) return lua_pushnil(lua);
  if (json.is_array()) {
    const simdjson::dom::array items = json.get_array().value_unsafe();
    lua_createtable(lua, static_cast<int>(items.size()), 0);
    for (lua_Integer at = 0; const simdjson::dom::element item : items) {
      push_element(lua, item);
      lua_rawseti(lua, -2, ++at);
    }
    return;
  }
  const simdjson::dom::object members = json.get_object().value_unsafe();
  lua_createtable(lua, 0, static_cast<int>(members.size()));
  for (const auto member : members) {
    push_text(lua, member.key);
    push_element(lua, member.value);
    lua_rawset(lua, -3);
  }
}

class JsonOfValue {
 public:
  explicit JsonOfValue(lua_State* lua) : lua_(lua) {}

  RawJson take() const { return RawJson(text_of(text_)); }

  /// The value is on top of the stack, and stays there.
  void write(int32 depth) {
    Meter::of(lua_).charge(units_a_value);
    switch (lua_type(lua_, -1)) {
      case LUA_TNIL:
        return json_.value(nullptr);
      case LUA_TBOOLEAN:
        return json_.value(lua_toboolean(lua_, -1) != 0);
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, -1) != 0)
          return json_.value(static_cast<int64>(lua_tointeger(lua_, -1)));
        if (!std::isfinite(lua_tonumber(lua_, -1))) refuse("a number that is not finite");
        return json_.value(lua_tonumber(lua_, -1) + 0.0);
      case LUA_TSTRING:
        return write_text(text_at(lua_, -1));
      case LUA_TTABLE:
        return write_table(depth + 1);
      default:
        refuse("a function");
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    raise(lua_, what + " has no JSON form");
  }

  void write_text(std::string_view text) {
    Meter::of(lua_).charge(std::ssize(text) / 2);
    if (!is_utf8(text)) refuse("text that is not UTF-8");
    json_.value(text);
  }

  void write_table(int32 depth) {
    if (depth > limits::nesting) refuse("a cycle, or tables more than 32 deep,");
    luaL_checkstack(lua_, 4, nullptr);
    push_contents(lua_, -1);
    TArray<std::string_view> names;
    lua_Integer last = 0;
    for_each_pair(lua_, -1, [&] {
      Meter::of(lua_).charge(units_a_value);
      const lua_Integer index = lua_isinteger(lua_, -2) != 0 ? lua_tointeger(lua_, -2) : 0;
      if (index <= 0 && !is_text(lua_, -2))
        refuse("a key that is neither text nor an integer from 1");
      if (index <= 0) names.Add(text_at(lua_, -2));
      last = std::max(last, index);
    });
    if (last > 0 && !names.IsEmpty()) refuse("a table with both numbers and text as keys");
    names.IsEmpty() ? write_items(last, depth) : write_members(names, depth);
    lua_pop(lua_, 1);
  }

  void write_items(lua_Integer last, int32 depth) {
    json_.raw("[");
    for (lua_Integer at = 1; at <= last; ++at) {
      lua_rawgeti(lua_, -1, at);
      write_and_pop(depth);
    }
    json_.close(']');
  }

  void write_members(TArray<std::string_view>& names, int32 depth) {
    names.Sort();
    json_.raw("{");
    for (const std::string_view name : names) {
      write_text(name);
      json_.raw(":");
      lua_pushlstring(lua_, name.data(), name.size());
      lua_rawget(lua_, -2);
      write_and_pop(depth);
    }
    json_.close('}');
  }

  void write_and_pop(int32 depth) {
    if (text_.Num() > limits::reply_bytes) Meter::of(lua_).run_out(Meter::too_much_memory);
    write(depth);
    json_.raw(",");
    lua_pop(lua_, 1);
  }

  lua_State* lua_;
  Bytes text_;
  JsonWriter json_{text_};
};

}  // namespace

void push_number(lua_State* lua, double number) {
  const bool is_whole =
      std::abs(number) < 0x1p63 && number == static_cast<double>(static_cast<lua_Integer>(number));
  is_whole ? lua_pushinteger(lua, static_cast<lua_Integer>(number)) : lua_pushnumber(lua, number);
}

void push_json(lua_State* lua, const RawJson& json) {
  // A parser takes longer to start than a lone integer, such as an id, takes to read.
  lua_Integer whole = 0;
  const char* const end = std::to_address(json.text().end());
  if (std::from_chars(json.text().data(), end, whole) == std::from_chars_result{end, {}})
    return lua_pushinteger(lua, whole);
  constexpr std::size_t short_text = 16 * 1'024;
  thread_local simdjson::dom::parser for_short_texts;
  std::optional<simdjson::dom::parser> own;
  simdjson::dom::parser& parser =
      json.text().size() <= short_text ? for_short_texts : own.emplace();
  simdjson::dom::element root;
  if (parser.parse(json.text()).get(root) != simdjson::SUCCESS)
    raise(lua, "the argument is not JSON");
  push_element(lua, root);
}

RawJson json_of(lua_State* lua, int index) {
  JsonOfValue writer(lua);
  lua_pushvalue(lua, index);
  writer.write(0);
  lua_pop(lua, 1);
  return writer.take();
}

bool is_utf8(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<uint8>(byte) < 0x80; }) ||
         simdjson::validate_utf8(text);
}

std::string readable(std::string_view text, std::size_t most_bytes) {
  std::string start(text.substr(0, most_bytes));
  for (std::size_t at = 0; at < start.size();) {
    const auto length =
        static_cast<std::size_t>(std::max(std::countl_one(static_cast<uint8>(start[at])), 1));
    if (is_utf8(std::string_view(start).substr(at, length))) {
      at += length;
    } else {
      start[at++] = '?';
    }
  }
  return start;
}

}  // namespace lasthit::lua
