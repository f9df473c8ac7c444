// Waiting on a condition, so that no test depends on how fast the machine is.
#pragma once

#include <chrono>
#include <thread>

namespace lasthit::test {

/// How long a test waits for what should happen. Only a failing test waits it out.
inline constexpr std::chrono::seconds patience{60};

/// False if `condition` still does not hold at the deadline.
template <typename Condition>
[[nodiscard]] bool wait_until(Condition condition, std::chrono::milliseconds limit = patience) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace lasthit::test
