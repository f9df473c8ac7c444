// What a suite of benchmarks gives to the shared main: its benchmarks, and the goals they serve.
#pragma once

#include <benchmark/benchmark.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace lasthit::bench {

/// A bound on one benchmark's time, which is its CPU time unless it asks for real or manual time.
struct Goal {
  enum class Kind {
    TimesFaster,   ///< At least `bound` times faster than `peer`.
    TimesSlower,   ///< At most `bound` times slower than `peer`.
    Milliseconds,  ///< At most `bound` for an iteration.
    Counter,       ///< At most `bound` in the subject's counter that `peer` names.
  };

  std::string subject;  ///< A benchmark's name, with its arguments, as in `near/10000`.
  Kind kind;
  double bound;
  std::string peer;  ///< With a `*` in it, the fastest of the benchmarks that match.
};

/// Each suite defines this. It may register benchmarks, beside those of the BENCHMARK macro.
std::vector<Goal> declare_suite();

/// Ends the run with exit code 1: the time of a wrong answer means nothing.
inline void require(bool holds, const char* claim) {
  if (!holds) throw std::runtime_error(std::string("it is not true that ") + claim);
}

}  // namespace lasthit::bench
