// What the HTTP port answers, and to whom.
#pragma once

#include "server/net/http_server.hpp"
#include "server/rpc/metrics.hpp"
#include "server/rpc/token.hpp"
#include "server/status/cross_thread_value.hpp"
#include "server/status/page_data.hpp"

namespace lasthit {

struct Site {
  Tokens tokens;
  TArray<FString> other_origins;  ///< From which a browser may open a WebSocket.
  bool on_loopback = true;
  CrossThreadValue<Metrics> metrics;
  std::vector<CrossThreadValue<ThreadMetrics>> other_threads;
  /// For the world with this name, whichever that is at the time.
  std::function<CrossThreadValue<PageData>(const std::string&)> page_data;
};

HttpServer::Answer routes_of(Site site);

}  // namespace lasthit
