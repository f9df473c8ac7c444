// Two of Lua's operators cannot be reached through its interface: `#`, whose answer for a table
// with holes differs between runs, and `...`, which copies any number of values in one instruction.
// This rewrites a chunk's text so that each goes through a function of ours. No line changes its
// number.
#pragma once

#include <string>
#include <string_view>

namespace lasthit::lua {

struct Rewritten {
  /// As it starts, it reads two globals: LASTHIT_LENGTH, whose __pow gives a length, and
  /// LASTHIT_SPREAD, which returns its own arguments.
  std::string chunk;
  /// A script that used one of the names for those could get round them.
  bool has_reserved_name = false;
  bool has_nul = false;  ///< An escape may put one in a string.
};

Rewritten rewrite(std::string_view source);

}  // namespace lasthit::lua
