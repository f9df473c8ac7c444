// What a search with one of Lua's patterns can cost. Lua's matcher cannot be interrupted, so this
// is charged before it runs.
#pragma once

#include "server/script/lua.hpp"

namespace lasthit::lua {

/// Call it while `string.gsub` is still Lua's own.
void keep_matcher(lua_State* lua);

/// The most steps that a search in so many letters can take, with all its backtracking.
double worst_search(lua_State* lua, std::string_view pattern, double letters);

}  // namespace lasthit::lua
