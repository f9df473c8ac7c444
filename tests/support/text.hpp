// Building long inputs, and reading a program's output.
#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace lasthit::test {

inline constexpr size_t mebibyte = 1 << 20;

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The JSON array that holds `item` so many times.
inline std::string array_of(int times, std::string_view item) {
  std::string text = "[";
  for (int i = 0; i < times; ++i) text.append(i == 0 ? "" : ",").append(item);
  return text + "]";
}

}  // namespace lasthit::test
