// The globals that a script starts with. They are built from a list of what is allowed, and each
// function of Lua's own that could run long is charged for its work. prelude.lua has those that are
// simplest to meter by writing them in Lua.
#pragma once

#include "server/script/tables.hpp"

namespace lasthit::lua {

/// Gives the state new globals, with the table on top of the stack, which it pops, as what the host
/// adds: `world`, `print` and `random`.
void open_libraries(lua_State* lua);

/// Pushes a chunk, ready to be called. Errors call it `name`.
void load_chunk(lua_State* lua, std::string_view source, const std::string& name);

}  // namespace lasthit::lua
