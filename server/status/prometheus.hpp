// The metrics in Prometheus's text format.
#pragma once

#include <string>

#include "server/rpc/metrics.hpp"

namespace lasthit {

/// If the world's thread is not `responsive`, the metrics are the last that it gave.
std::string prometheus_text(const Metrics& metrics, bool responsive);

}  // namespace lasthit
