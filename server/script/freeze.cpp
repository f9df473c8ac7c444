#include "server/script/freeze.hpp"

#include <lasthit/containers/set.hpp>

namespace lasthit::lua {

void TopLevel::freeze(lua_State* lua, int value, uint64 first_serial) {
  lua_newtable(lua);
  saved_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_newtable(lua);
  const int reached = lua_gettop(lua);
  TSet<const void*> seen;
  lua_Integer count = 0;
  const auto reach = [&](int index) {
    const bool is_own_function = lua_isfunction(lua, index) && lua_iscfunction(lua, index) == 0 &&
                                 Meter::serial_of(lua, index) >= first_serial;
    if ((!lua_istable(lua, index) && !is_own_function) || seen.Contains(lua_topointer(lua, index)))
      return;
    Meter::of(lua).charge(32);
    seen.Add(lua_topointer(lua, index));
    lua_pushvalue(lua, index);
    lua_rawseti(lua, reached, ++count);
  };
  reach(value);
  lua_pushglobaltable(lua);
  reach(-1);
  lua_getfield(lua, LUA_REGISTRYINDEX, "string");  // Every string leads to it.
  reach(-1);

  // Metatables are read as they are, so no table is emptied until all have their new ones ready.
  lua_newtable(lua);
  const int metatables = lua_gettop(lua);
  for (lua_Integer at = 1; at <= count; ++at) {
    const bool is_table = lua_rawgeti(lua, reached, at) == LUA_TTABLE;
    const int item = lua_gettop(lua);
    if (is_table) {
      for_each_pair(lua, item, [&] {
        reach(-2);
        reach(-1);
      });
      if (lua_getmetatable(lua, item) != 0) reach(-1);
      lua_pushvalue(lua, item);
      push_frozen_metatable(lua, item);
      lua_rawset(lua, metatables);
    }
    for (int upvalue = 1; !is_table && lua_getupvalue(lua, item, upvalue) != nullptr; ++upvalue) {
      reach(-1);
      bool is_shared = false;
      seen.Add(lua_upvalueid(lua, item, upvalue), &is_shared);
      if (!is_shared) save_variable(lua, item, upvalue);
      lua_pop(lua, 1);
    }
    lua_settop(lua, metatables);
  }

  for_each_pair(lua, metatables, [&] {
    const int table = lua_absindex(lua, -2);
    for_each_pair(lua, table, [&] {
      lua_pushvalue(lua, -2);
      lua_pushnil(lua);
      lua_rawset(lua, table);
    });
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, table);
  });
  lua_settop(lua, reached - 1);
}

/// Its value is on top of the stack.
void TopLevel::save_variable(lua_State* lua, int function, int upvalue) {
  const int32 place = 2 * upvalues_.Add(upvalue);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, saved_);
  lua_pushvalue(lua, function);
  lua_rawseti(lua, -2, place + 1);
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, place + 2);
  lua_pop(lua, 1);
}

void TopLevel::restore_variables(lua_State* lua) const {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, saved_);
  for (lua_Integer place = 0; const int upvalue : upvalues_) {
    lua_rawgeti(lua, -1, ++place);
    lua_rawgeti(lua, -2, ++place);
    lua_setupvalue(lua, -2, upvalue);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

}  // namespace lasthit::lua
