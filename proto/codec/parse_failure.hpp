// A second look at a line that the JSON parser refused. The protocol puts the limits before
// syntax, and calls a number that is too large a bad parameter rather than bad JSON.
#pragma once

#include <lasthit/containers/core.hpp>
#include <string>
#include <string_view>

namespace lasthit {

struct LineShape {
  int32 nesting = 0;
  int32 batch_members = 0;  ///< 0 unless the line opens with `[`.
};

/// Counts the brackets and commas outside strings. The line need not be JSON.
LineShape shape_of(std::string_view line);

/// Rewrites each number that no 64-bit integer or double holds as the nearest double.
std::string with_numbers_in_range(std::string_view line);

}  // namespace lasthit
