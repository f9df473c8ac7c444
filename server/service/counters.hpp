// What clients have asked and been refused, since the start. Every name in here is the server's
// own, so no client can add a series to the metrics or a word to the log.
#pragma once

#include <array>
#include <lasthit/containers/array.hpp>
#include <lasthit/proto/error.hpp>
#include <string_view>

namespace lasthit {

/// In the order of Limit.
inline constexpr std::array limit_names{
    "line",  "nesting", "batch", "list",          "reply",       "monsters", "ids",
    "kinds", "effects", "step",  "subscriptions", "connections", "buffers",  "memory"};
static_assert(limit_names.size() == static_cast<std::size_t>(Limit::Memory) + 1);

struct MethodCounter {
  std::string_view method;
  uint64 requests = 0;
  uint64 errors = 0;
};

struct Refusals {
  std::array<uint64, limit_names.size()> by_limit{};
  uint64 bad_tokens = 0;  ///< Requests without it, and connections closed for lack of it.

  void count(const RpcError& error) {
    if (const auto limit = error.limit()) ++by_limit[static_cast<std::size_t>(*limit)];
    if (error.code() == ErrorCode::BadToken) ++bad_tokens;
  }
  friend bool operator==(const Refusals&, const Refusals&) = default;
};

struct Counters {
  TArray<MethodCounter> by_method;  ///< As the table of methods, and then one for all else.
  Refusals refusals;
  uint64 unread_waits = 0;  ///< Times that a connection's requests began to wait for it to read.
  int64 buffer_bytes = 0;   ///< What all connections hold now.
};

}  // namespace lasthit
