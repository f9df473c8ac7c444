// The server's log, on standard error. It keeps spdlog's headers out of every other file.
// A message is always one line: control characters in it are escaped. Lines are written on a
// thread of their own, and dropped if nobody takes them, so the log never holds the server up.
#pragma once

#include <string>

#include "server/base/clock.hpp"

namespace lasthit::log {

/// `level` is one of spdlog's names.
void start(const std::string& level, bool json = false);
/// Gives the queued lines a second to be written. Call it last.
void finish();
std::uint64_t dropped_lines();

void debug(const std::string& message);
void info(const std::string& message);
void warn(const std::string& message);
void error(const std::string& message);
/// Written at every level, since scripts wait for it.
void always(const std::string& message);
/// Why the program ends: a plain line, unless the log is JSON. It needs no start.
void fatal(const std::string& message);

/// For a line that clients can cause, so that they cannot flood the log.
class Throttle {
 public:
  /// True at most once in ten seconds.
  bool allows(TimePoint now) {
    if (now < next_) return false;
    next_ = now + std::chrono::seconds(10);
    return true;
  }

 private:
  TimePoint next_;
};

}  // namespace lasthit::log
