#include "server/script/tables.hpp"

#include <array>
#include <bit>
#include <lasthit/containers/array.hpp>
#include <optional>
#include <tuple>

namespace lasthit::lua {
namespace {

// Their addresses are keys in the metatables that are made here.
constexpr char contents_key = 'c';
constexpr char shown_metatable_key = 'm';

/// All but __gc and __mode, which would show when the collector runs.
constexpr std::array metamethods{
    "__index",  "__newindex", "__call",     "__len",   "__eq",       "__lt",  "__le",
    "__concat", "__add",      "__sub",      "__mul",   "__div",      "__mod", "__pow",
    "__unm",    "__idiv",     "__band",     "__bor",   "__bxor",     "__shl", "__shr",
    "__bnot",   "__close",    "__tostring", "__pairs", "__metatable"};

// Freezing.

/// False, with nothing pushed, if the value's metatable has nothing under this key.
bool push_from_metatable(lua_State* lua, int index, const char* key) {
  if (lua_getmetatable(lua, index) == 0) return false;
  const bool is_there = lua_rawgetp(lua, -1, key) != LUA_TNIL;
  is_there ? lua_remove(lua, -2) : lua_pop(lua, 2);
  return is_there;
}

bool is_frozen(lua_State* lua, int table) {
  if (!push_from_metatable(lua, table, &contents_key)) return false;
  lua_pop(lua, 1);
  return true;
}

[[noreturn]] int refuse_change(lua_State* lua) {
  raise(lua,
        "globals and top-level tables cannot change in a call; keep state in the world's data");
}

/// Pushes a metatable that does what this one does, and that getmetatable takes for it.
void push_metatable_like(lua_State* lua, int original) {
  Meter::of(lua).charge(4 * std::ssize(metamethods));
  lua_newtable(lua);
  push_contents(lua, original);
  for (const char* const name : metamethods) {
    lua_pushstring(lua, name);
    lua_rawget(lua, -2) != LUA_TNIL ? lua_setfield(lua, -3, name) : lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  lua_pushvalue(lua, original);
  lua_rawsetp(lua, -2, &shown_metatable_key);
}

/// Its upvalues are a script's __index function and the frozen table, which that gets in place of
/// the hidden one.
int index_frozen(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

// The order of keys: numbers, text, booleans, and then tables and functions as they were made.

using KeyRank = std::tuple<int, double, int64, std::string_view>;

KeyRank rank_of_key(lua_State* lua, int key) {
  switch (lua_type(lua, key)) {
    case LUA_TNUMBER:
      return {0, lua_tonumber(lua, key), lua_tointeger(lua, key), {}};
    case LUA_TSTRING:
      Meter::of(lua).charge_bytes(static_cast<std::size_t>(lua_rawlen(lua, key)));
      return {1, 0, 0, text_at(lua, key)};
    case LUA_TBOOLEAN:
      return {2, 0, lua_toboolean(lua, key), {}};
    default:
      if (lua_iscfunction(lua, key) != 0)
        raise(lua, "a table with a library's function as a key has no order");
      return {3, 0, static_cast<int64>(Meter::serial_of(lua, key)), {}};
  }
}

/// Replaces the first argument, which must be a table, with its contents.
void open_first(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (push_from_metatable(lua, 1, &contents_key)) lua_replace(lua, 1);
}

int sorted_keys(lua_State* lua) {
  open_first(lua);
  TArray<std::pair<KeyRank, int32>> ranks;
  lua_newtable(lua);
  const int unsorted = lua_gettop(lua);
  for_each_pair(lua, 1, [&] {
    Meter::of(lua).charge(8 + (2 * static_cast<int64>(std::bit_width(ranks.size()))));
    ranks.Add({rank_of_key(lua, -2), ranks.Num() + 1});
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, unsorted, ranks.Num());
  });
  ranks.Sort();
  lua_createtable(lua, ranks.Num(), 0);
  for (int32 at = 0; at < ranks.Num(); ++at) {
    lua_rawgeti(lua, unsorted, ranks[at].second);
    lua_rawseti(lua, -2, at + 1);
  }
  return 1;
}

/// It looks at every key, where `pairs` sorts them once.
int next_in_order(lua_State* lua) {
  open_first(lua);
  lua_settop(lua, 2);
  const auto after = lua_isnil(lua, 2) ? std::nullopt : std::optional(rank_of_key(lua, 2));
  std::optional<KeyRank> least;
  lua_settop(lua, 4);
  for_each_pair(lua, 1, [&] {
    Meter::of(lua).charge(4);
    const KeyRank rank = rank_of_key(lua, -2);
    if (rank <= after || (least && *least < rank)) return;
    least = rank;
    lua_copy(lua, -2, 3);
    lua_copy(lua, -1, 4);
  });
  return least ? 2 : 1;
}

// Lengths.

/// Unlike Lua's own, it depends only on which items are there.
int push_border(lua_State* lua, int table) {
  const auto has = [&](lua_Integer index) {
    Meter::of(lua).charge(2);
    const bool is_there = lua_rawgeti(lua, table, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_there;
  };
  lua_Integer there = 0;
  lua_Integer absent = 1;
  while (has(absent) && absent < LUA_MAXINTEGER / 2) absent = 2 * (there = absent);
  while (absent - there > 1) {
    const lua_Integer middle = there + ((absent - there) / 2);
    (has(middle) ? there : absent) = middle;
  }
  lua_pushinteger(lua, there);
  return 1;
}

int raw_length(lua_State* lua) {
  if (is_text(lua, 1)) {
    lua_pushinteger(lua, std::ssize(text_at(lua, 1)));
    return 1;
  }
  open_first(lua);
  return push_border(lua, 1);
}

/// It is a __pow, so its value comes second.
int length(lua_State* lua) {
  lua_remove(lua, 1);
  if (!is_text(lua, 1) && !lua_istable(lua, 1))
    raise(lua, std::string("attempt to get length of a ") + luaL_typename(lua, 1) + " value");
  return lua_istable(lua, 1) && luaL_callmeta(lua, 1, "__len") != 0 ? 1 : raw_length(lua);
}

// Raw access, and metatables.

int raw_get(lua_State* lua) {
  open_first(lua);
  lua_settop(lua, 2);
  lua_rawget(lua, 1);
  return 1;
}

int raw_set(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (is_frozen(lua, 1)) refuse_change(lua);
  lua_settop(lua, 3);
  lua_rawset(lua, 1);
  return 1;
}

int metamethod(lua_State* lua) {
  return luaL_getmetafield(lua, 1, lua_tostring(lua, 2)) != LUA_TNIL ? 1 : 0;
}

int get_metatable(lua_State* lua) {
  const bool has_one =
      lua_istable(lua, 1) && (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL ||
                              push_from_metatable(lua, 1, &shown_metatable_key) ||
                              (!is_frozen(lua, 1) && lua_getmetatable(lua, 1) != 0));
  if (!has_one) lua_pushnil(lua);
  return 1;
}

int set_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  lua_settop(lua, 2);
  Meter::of(lua).charge(16);
  if (is_frozen(lua, 1)) refuse_change(lua);
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
    raise(lua, "cannot change a protected metatable");
  if (lua_istable(lua, 2)) {
    push_contents(lua, 2);
    for (const char* const name : {"__gc", "__mode"}) {
      lua_pushstring(lua, name);
      if (lua_rawget(lua, 3) != LUA_TNIL) raise(lua, std::string("scripts cannot use ") + name);
    }
    is_frozen(lua, 2) ? push_metatable_like(lua, 2) : lua_pushvalue(lua, 2);
  }
  lua_setmetatable(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

}  // namespace

void push_contents(lua_State* lua, int table) {
  if (!push_from_metatable(lua, table, &contents_key)) lua_pushvalue(lua, table);
}

void push_frozen_metatable(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  if (lua_getmetatable(lua, table) != 0) {
    push_metatable_like(lua, lua_gettop(lua));
    lua_remove(lua, -2);
  } else {
    lua_newtable(lua);
  }
  const int metatable = lua_gettop(lua);
  lua_newtable(lua);
  const int hidden = lua_gettop(lua);
  for_each_pair(lua, table, [&] {
    Meter::of(lua).charge(8);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, hidden);
  });
  if (lua_getfield(lua, metatable, "__index") != LUA_TNIL) {
    if (lua_isfunction(lua, -1)) {
      lua_pushvalue(lua, table);
      lua_pushcclosure(lua, index_frozen, 2);
    }
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, hidden);
  }
  lua_settop(lua, hidden);
  lua_pushvalue(lua, hidden);
  lua_rawsetp(lua, metatable, &contents_key);
  lua_setfield(lua, metatable, "__index");
  lua_pushcfunction(lua, refuse_change);
  lua_setfield(lua, metatable, "__newindex");
}

void add_table_functions(lua_State* lua) {
  constexpr auto functions = std::to_array<luaL_Reg>({{"next", next_in_order},
                                                      {"rawget", raw_get},
                                                      {"rawset", raw_set},
                                                      {"rawlen", raw_length},
                                                      {"getmetatable", get_metatable},
                                                      {"setmetatable", set_metatable},
                                                      {"sorted_keys", sorted_keys},
                                                      {"metamethod", metamethod},
                                                      {"length", length},
                                                      {}});
  luaL_setfuncs(lua, functions.data(), 0);
}

}  // namespace lasthit::lua
