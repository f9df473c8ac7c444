// What can be wrong with a roster, and how it is told.
#pragma once

#include <fmt/ranges.h>

#include <lasthit/containers/array.hpp>

#include "client/cli/text.hpp"

namespace lasthit::cli::roster {

using Names = TArray<std::string>;

/// The file cannot be read any further.
struct BadFile : std::runtime_error {
  using std::runtime_error::runtime_error;
  BadFile(int32 line, std::string_view cause)
      : runtime_error(fmt::format("line {}: {}", line, cause)) {}
};

/// Says what is wrong with a cell's text, as in "is not a number". The catcher knows the place.
struct BadCell {
  std::string cause;
  bool is_foreign = false;  ///< It holds nothing of its field's sort, so to drop it loses nothing.
};

inline constexpr const char* ticks_cure =
    "write it in ticks, which is the seconds times the server's tick rate";

struct Problems {
  void add(int32 line, std::string_view cause) {
    if (++count <= 20) first.Add(BadFile(line, cause).what());
  }
  /// For the whole file, or a whole column. Such a message is always kept.
  void add(std::string message) {
    ++count;
    first.Add(std::move(message));
  }

  int64 count = 0;
  Names first;
  Names cures;  ///< Options that would mend them, as they are typed. None drops a usable value.
};

/// In single quotes, and cut short if it is long.
inline std::string excerpt(std::string_view text) {
  return "'" + clipped(printable(text.substr(0, 400)), 80) + "'";
}

}  // namespace lasthit::cli::roster
