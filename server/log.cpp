#include "server/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

namespace lasthit::log {
namespace {

bool is_json = false;

std::string one_line(const std::string& message) {
  if (is_json) {
    return nlohmann::json(message).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  }
  std::string line;
  for (const char byte : message) {
    const auto code = static_cast<unsigned char>(byte);
    line += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return line;
}

void write_at_any_level(spdlog::level::level_enum level, const std::string& message) {
  spdlog::default_logger()->sinks().front()->log({"lasthit", level, one_line(message)});
}

}  // namespace

void start(const std::string& level, bool json) {
  is_json = json;
  spdlog::set_default_logger(spdlog::stderr_logger_mt("lasthit"));
  spdlog::set_pattern(json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})"
                           : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                      spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(level));
}

void info(const std::string& message) { spdlog::log(spdlog::level::info, one_line(message)); }
void warn(const std::string& message) { spdlog::log(spdlog::level::warn, one_line(message)); }
void error(const std::string& message) { spdlog::log(spdlog::level::err, one_line(message)); }
void always(const std::string& message) { write_at_any_level(spdlog::level::info, message); }

void fatal(const std::string& message) {
  if (is_json) {
    write_at_any_level(spdlog::level::critical, message);
  } else {
    std::fprintf(stderr, "lasthit-server: %s\n", one_line(message).c_str());
  }
}

bool Throttle::allows() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return false;
  next_ = now + std::chrono::seconds(10);
  return true;
}

}  // namespace lasthit::log
