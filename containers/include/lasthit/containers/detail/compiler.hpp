// All that needs an extension of GCC or Clang, beside attributes that another compiler may ignore.
#pragma once

#include <cstdlib>

namespace lasthit::Detail {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

[[gnu::always_inline]] inline void Prefetch([[maybe_unused]] const void* Address) {
#ifdef __GNUC__
  __builtin_prefetch(Address);
#endif
}

[[noreturn, gnu::always_inline]] inline void Unreachable() {
#ifdef __GNUC__
  __builtin_unreachable();
#else
  std::abort();
#endif
}

}  // namespace lasthit::Detail
