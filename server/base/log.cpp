#include "server/base/log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <semaphore>

namespace lasthit::log {
namespace {

constexpr std::size_t queued_lines = 256;
constexpr std::chrono::milliseconds longest_wait{1'000};

bool is_json = false;
spdlog::level::level_enum least_level = spdlog::level::info;

/// Runs on spdlog's thread. It uses no stdio, whose lock a stuck write would hold against exit.
class StandardError : public spdlog::sinks::base_sink<std::mutex> {
 public:
  std::atomic<std::uint64_t> dropped = 0;
  std::counting_semaphore<> flushed{0};

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    const bool is_plain = message.level == spdlog::level::critical && !is_json;
    (is_plain ? plain_ : formatter_)->format(message, line);
    pollfd stream{.fd = STDERR_FILENO, .events = POLLOUT};
    const bool written =
        TEMP_FAILURE_RETRY(poll(&stream, 1, longest_wait.count())) == 1 &&
        TEMP_FAILURE_RETRY(write(stream.fd, line.data(), line.size())) == std::ssize(line);
    if (!written) ++dropped;
  }
  void flush_() override { flushed.release(); }

  std::unique_ptr<spdlog::formatter> plain_ =
      std::make_unique<spdlog::pattern_formatter>("lasthit-server: %v");
};

struct Log {
  std::shared_ptr<StandardError> sink = std::make_shared<StandardError>();
  std::shared_ptr<spdlog::details::thread_pool> thread =
      std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "lasthit", sink, thread, spdlog::async_overflow_policy::overrun_oldest);
};

/// Never destroyed, since that would wait for a thread that may be stuck.
Log& the_log() {
  static Log* const log = new Log;
  return *log;
}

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

void queue(spdlog::level::level_enum level, const std::string& message) {
  the_log().logger->log(level, one_line(message));
}

void queue_if_wanted(spdlog::level::level_enum level, const std::string& message) {
  if (level >= least_level) queue(level, message);
}

}  // namespace

void start(const std::string& level, bool json) {
  is_json = json;
  the_log().logger->set_level(spdlog::level::trace);
  least_level = spdlog::level::from_str(level);
  the_log().logger->set_pattern(
      json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})"
           : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
      spdlog::pattern_time_type::utc);
}

void finish() {
  the_log().logger->flush();
  std::ignore = the_log().sink->flushed.try_acquire_for(longest_wait);
}

std::uint64_t dropped_lines() {
  return the_log().sink->dropped + the_log().thread->overrun_counter();
}

void debug(const std::string& message) { queue_if_wanted(spdlog::level::debug, message); }
void info(const std::string& message) { queue_if_wanted(spdlog::level::info, message); }
void warn(const std::string& message) { queue_if_wanted(spdlog::level::warn, message); }
void error(const std::string& message) { queue_if_wanted(spdlog::level::err, message); }
void always(const std::string& message) { queue(spdlog::level::info, message); }

void fatal(const std::string& message) { queue(spdlog::level::critical, message); }

}  // namespace lasthit::log
