// What a script can do to its world: each method that method_table.hpp puts in scripts,
// `world.tick`, `world.emit`, `print` and `math.random`.
#pragma once

#include <exception>

#include "server/engine/engine.hpp"
#include "server/script/lua.hpp"

namespace lasthit::lua {

/// What those functions act on.
struct WorldAccess {
  Engine* engine = nullptr;          ///< Null while the top level runs.
  TArray<std::string> early_prints;  ///< Those of the top level.
  std::exception_ptr fatal;          ///< What the engine has thrown, if it was no refusal.
};

/// Pushes a table with `world`, `print` and `random`. `access` must outlive the state.
void push_world_library(lua_State* lua, WorldAccess& access);

}  // namespace lasthit::lua
