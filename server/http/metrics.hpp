// The figures in Prometheus's text format.
#pragma once

#include <string>

#include "server/service/figures.hpp"

namespace lasthit {

/// If the world's thread is not `responsive`, the figures are the last that it gave.
std::string metrics_text(const Figures& figures, bool responsive);

}  // namespace lasthit
