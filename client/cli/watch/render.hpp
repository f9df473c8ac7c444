// What the live view looks like. No terminal, clock or server comes into it.
#pragma once

#include <chrono>

#include "client/cli/watch/sample.hpp"

namespace lasthit::cli::watch {

struct Size {
  int32 columns = 80;
  int32 rows = 24;

  friend bool operator==(const Size&, const Size&) = default;
};

struct ViewState {
  std::string server;
  Query query;
  std::string filter;  ///< The query's conditions, as they were typed.
  Sample sample;
  std::chrono::seconds age{};       ///< Of the sample.
  std::optional<std::string> loss;  ///< Why the server is away, while it is.
};

/// Exactly `size.rows` lines of `size.columns` columns. Their only escape codes are for colour.
TArray<std::string> draw(const ViewState& state, Size size, bool colour);

}  // namespace lasthit::cli::watch
