// The server's log, on standard error. It keeps spdlog's headers out of every other file.
// A message is always one line: control characters in it are escaped.
#pragma once

#include <chrono>
#include <string>

namespace lasthit::log {

/// `level` is one of spdlog's names.
void start(const std::string& level, bool json = false);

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
  bool allows();

 private:
  std::chrono::steady_clock::time_point next_;
};

}  // namespace lasthit::log
