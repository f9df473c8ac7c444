#include "server/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace lasthit::log {

void start(const std::string& level) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("lasthit"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(level));
}

void info(const std::string& message) { spdlog::log(spdlog::level::info, message); }
void warn(const std::string& message) { spdlog::log(spdlog::level::warn, message); }
void error(const std::string& message) { spdlog::log(spdlog::level::err, message); }

void always(const std::string& message) {
  spdlog::default_logger()->sinks().front()->log({"lasthit", spdlog::level::info, message});
}

}  // namespace lasthit::log
