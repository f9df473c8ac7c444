// What the HTTP port answers, and to whom. All of it is read-only.
#pragma once

#include "server/net/http_server.hpp"
#include "server/rpc/metrics.hpp"
#include "server/rpc/token.hpp"
#include "server/status/cross_thread_value.hpp"
#include "server/status/page_data.hpp"

namespace lasthit {

struct Site {
  Token token;
  bool on_loopback = true;
  CrossThreadValue<Metrics> metrics;
  CrossThreadValue<PageData> page_data;
};

HttpServer::Answer routes_of(Site site);

}  // namespace lasthit
