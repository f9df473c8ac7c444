// The library writes no log. A script's failures reach the game as `script_error` events.
#include "server/base/log.hpp"

namespace lasthit::log {

void debug(const std::string& /*message*/) {}
void info(const std::string& /*message*/) {}
void warn(const std::string& /*message*/) {}
void error(const std::string& /*message*/) {}

}  // namespace lasthit::log
