// Chance, and how a broken promise is reported.
#pragma once

#include <random>
#include <stdexcept>

#include "tests/model/notices.hpp"
#include "tests/model/traffic.hpp"

namespace lasthit::simulation {

using model::Int;
using model::Json;

/// It is no std::exception, so that no handler in the server takes it for its own.
struct BrokenPromise {
  std::string message;
};

inline void require(bool holds, const char* promise, const Json& evidence = {}) {
  if (!holds) throw BrokenPromise{std::string("untrue: ") + promise + "\n" + evidence.dump()};
}

inline void require_covers(const Json& actual, const Json& expected, const char* promise,
                           const Json& request) {
  if (model::covers(actual, expected)) return;
  require(false, promise, {{"request", request}, {"server", actual}, {"model", expected}});
}

/// The same with every compiler: it uses no standard distribution.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t any() { return engine_(); }
  std::size_t below(std::size_t end) { return engine_() % end; }
  bool one_in(std::size_t times) { return below(times) == 0; }
  template <typename T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lasthit::simulation
