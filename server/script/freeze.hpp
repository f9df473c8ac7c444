// Keeps all that a script's top level has made as it was, so that nothing but the world carries
// over from one call to the next. Its tables are frozen, and its variables are put back after each
// call.
#pragma once

#include <lasthit/containers/array.hpp>

#include "server/script/tables.hpp"

namespace lasthit::lua {

class TopLevel {
 public:
  /// Takes all that can be reached from the globals and from this value. Functions that are older
  /// than `first_serial` are the libraries' own, and keep no state.
  void freeze(lua_State* lua, int value, uint64 first_serial);
  int32 variable_count() const { return upvalues_.Num(); }
  /// It cannot fail.
  void restore_variables(lua_State* lua) const;

 private:
  void save_variable(lua_State* lua, int function, int upvalue);

  int saved_ = LUA_NOREF;  ///< A list of each variable's function, and then its value.
  TArray<int> upvalues_;   ///< Each one's number in its function.
};

}  // namespace lasthit::lua
