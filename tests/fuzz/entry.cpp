// libFuzzer's way in. It is compiled once for each target.
#include <cstddef>

#include "tests/fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  lasthit::fuzz::LASTHIT_FUZZ_TARGET({bytes, size});
  return 0;
}
