#pragma once

#include <doctest/doctest.h>

#include <lasthit/containers.hpp>
#include <ostream>
#include <random>
#include <ranges>
#include <string>
#include <vector>

namespace lasthit {

/// The items in the order of iteration, as "1,2,3".
std::string listed(const auto& items) {
  std::string text;
  for (const auto& item : items) text += std::string(*LexToString(item)) + ',';
  if (!text.empty()) text.pop_back();
  return text;
}

/// For a comparison in which case matters, as it does not in FString's ==.
inline std::string exact(const FString& text) { return {text.begin(), text.end()}; }

/// The same numbers on every platform.
class Dice {
 public:
  explicit Dice(uint32 seed) : engine_(seed) {}
  int32 below(int32 limit) { return static_cast<int32>(engine_() % static_cast<uint32>(limit)); }

 private:
  std::mt19937 engine_;
};

/// Too long for std::string's inner buffer, so that a sanitizer sees a use after a move or free.
inline std::string long_text(int32 number) { return std::string(24, '.') + std::to_string(number); }

}  // namespace lasthit
