// Small tools for the targets, which run without doctest.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace lasthit::fuzz {

inline void require(bool holds, const char* promise, std::string_view evidence = {}) {
  if (!holds) {
    throw std::logic_error(std::string("untrue: ") + promise + "\n" + std::string(evidence));
  }
}

/// Removes the first piece and its separator from `rest`, and returns the piece.
inline std::string_view take_until(std::string_view& rest, std::string_view separator) {
  const std::string_view piece = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), piece.size() + separator.size()));
  return piece;
}

inline std::filesystem::path in_tests(const std::filesystem::path& path) {
  return LASTHIT_TESTS_FOLDER / path;
}

inline std::string bytes_of(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "the file can be read", path.native());
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace lasthit::fuzz
