// The server's flags, and their forms in the environment.
#pragma once

#include <stdexcept>
#include <string>

#include "server/service/service.hpp"

namespace lasthit {

struct Options {
  std::string bind = "127.0.0.1";
  uint16 port = 7410;
  bool no_auth = false;
  std::optional<int32> monsters;
  uint64 seed = 1;
  int32 k = 100;
  FlagNames flags;
  ServiceSettings service;
  std::string log_level = "info";
};

/// A bad flag, which ends the program with exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Nothing if it has answered --help or --version.
std::optional<Options> read_options(int argc, const char* const* argv);

}  // namespace lasthit
