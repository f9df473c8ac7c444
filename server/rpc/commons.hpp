// What all threads share: the server's settings, and how much of each limit is in use.
#pragma once

#include <atomic>
#include <functional>

#include "server/rpc/token.hpp"
#include "server/script/script_host.hpp"

namespace lasthit {

struct ServiceSettings {
  double tick_rate =
      60;  ///< The default world's at the start, and a new one's. 0 for the manual clock.
  int32 max_monsters = 10'000'000;
  int32 max_clients = 10'000;
  int32 max_buffers_mib = 1'024;
  int32 max_worlds = 10'000;
  int32 world_memory_mib = 256;
  int64 script_budget = usual_script_budget;
  Tokens tokens;
  /// If set, it is told each request's id just before that runs. A simulation checks the answers
  /// against a model in this order.
  std::function<void(std::string_view)> before_request;

  MemoryShares world_memory() const { return {int64{world_memory_mib} * limits::mebibyte}; }
};

/// A guest is a connection that may only read, or that has a ticket. Together they get half of each
/// limit.
struct Usage {
  std::atomic<int32> connections = 0;
  std::atomic<int32> guests = 0;
  std::atomic<int32> subscriptions = 0;
  std::atomic<int32> guests_subscriptions = 0;
  std::atomic<int64> buffer_bytes = 0;
  std::atomic<int64> tickets_buffer_bytes = 0;
};

}  // namespace lasthit
