// Random scripts of operations. RapidCheck shrinks one that fails. The seed is fixed unless
// RC_PARAMS is set.
#pragma once

#include <rapidcheck.h>

#include <cstdlib>

#include "tests/containers/support.hpp"

namespace lasthit {

/// An action and two operands.
using Step = std::tuple<int32, int32, int32>;
using Script = std::vector<Step>;

inline constexpr int32 key_count = 96;

inline bool holds_for_scripts(int32 actions, void (*play)(const Script&)) {
  setenv("RC_PARAMS", "seed=1 max_success=60 max_size=400", 0);  // NOLINT(concurrency-mt-unsafe)
  const auto below = [](int32 limit) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit));
  };
  const auto scripts =
      rc::gen::container<Script>(rc::gen::tuple(below(actions), below(key_count), below(1000)));
  return rc::check([&] { play(*scripts); });
}

/// Far cheaper to compile than RC_ASSERT.
inline void expect(bool holds, int line = __builtin_LINE()) {
  if (!holds) RC_FAIL("the containers disagree at line " + std::to_string(line));
}

inline int32 narrow(std::size_t count) { return static_cast<int32>(count); }

}  // namespace lasthit
