// The server's log, on standard error. It keeps spdlog's headers out of every other file.
#pragma once

#include <string>

namespace lasthit::log {

/// `level` is one of spdlog's names.
void start(const std::string& level);

void info(const std::string& message);
void warn(const std::string& message);
void error(const std::string& message);
/// Written at every level, since scripts wait for it.
void always(const std::string& message);

}  // namespace lasthit::log
