// Lua's own headers, and a few small conveniences. In its C++ build an error is an exception, so a
// C function may hold objects. It must not let an exception of ours reach Lua.
#pragma once

// Not <lua.hpp>, which asks for C names. The C++ build has those on Debian 12, but not on 13.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <lasthit/containers/core.hpp>
#include <string>
#include <string_view>

namespace lasthit::lua {

/// For a value that is a string. It lasts while the value does.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* const text = lua_tolstring(lua, index, &size);
  return {text, size};
}

inline bool is_text(lua_State* lua, int index) { return lua_type(lua, index) == LUA_TSTRING; }

/// Lua puts the script's line in front.
[[noreturn]] inline void raise(lua_State* lua, const std::string& message) {
  luaL_error(lua, "%s", message.c_str());
  Detail::Unreachable();
}

}  // namespace lasthit::lua
