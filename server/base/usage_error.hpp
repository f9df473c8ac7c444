#pragma once

#include <stdexcept>

namespace lasthit {

/// A bad flag or variable, which ends the server with exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace lasthit
