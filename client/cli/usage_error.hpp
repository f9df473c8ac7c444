#pragma once

#include <stdexcept>

namespace lasthit::cli {

/// Bad usage, which exits 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// For a call that hands the user's own text to the library, whose std::invalid_argument is then
/// bad usage.
auto with_user_input(auto call) try { return call(); } catch (const std::invalid_argument& error) {
  throw UsageError(error.what());
}

}  // namespace lasthit::cli
