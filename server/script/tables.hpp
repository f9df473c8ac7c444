// Tables that behave alike on every run, and that can be frozen.
//
// Lua cannot make a table read-only. A frozen one is therefore empty, and its metatable reads from
// a hidden table that has its contents. Everything here looks through that.
#pragma once

#include "server/script/meter.hpp"

namespace lasthit::lua {

/// Pushes the table that holds this table's pairs, which is itself unless it is frozen.
void push_contents(lua_State* lua, int table);
/// Pushes the metatable that will freeze the table. It must be emptied before it gets that.
void push_frozen_metatable(lua_State* lua, int table);

/// Adds next, rawget, rawset, rawlen, getmetatable and setmetatable to the table on top of the
/// stack, and for the prelude, sorted_keys, metamethod and length.
void add_table_functions(lua_State* lua);

}  // namespace lasthit::lua
