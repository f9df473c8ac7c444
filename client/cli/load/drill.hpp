// The script of the horde pattern: the game's own rules, and drill.lua round them.
#pragma once

#include <drill_lua.hpp>
#include <horde_lua.hpp>
#include <string>

namespace lasthit::cli::load {

inline std::string drill_script() {
  return "local game = (function() " + std::string(embedded::horde_lua) + "end)()\n" +
         std::string(embedded::drill_lua);
}

}  // namespace lasthit::cli::load
