// Any value, between JSON and Lua. `null` is nil. A table whose keys are positive integers is an
// array, with null in its gaps, and one whose keys are text is an object.
#pragma once

#include <lasthit/proto/values.hpp>

#include "server/script/tables.hpp"

namespace lasthit::lua {

/// A whole number becomes an integer.
void push_number(lua_State* lua, double number);
void push_json(lua_State* lua, const RawJson& json);
/// Raises an error for a value that has no JSON form. An empty table is an array.
RawJson json_of(lua_State* lua, int index);

bool is_utf8(std::string_view text);
/// Its start, with a ? for each byte that is not UTF-8.
std::string readable(std::string_view text, std::size_t most_bytes);

}  // namespace lasthit::lua
