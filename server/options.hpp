// The server's flags, and their forms in the environment.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <string>

#include "server/base/usage_error.hpp"
#include "server/host/service.hpp"

namespace lasthit {

struct Options {
  std::string bind = "127.0.0.1";
  uint16 port = default_port;
  std::optional<uint16> http_port;
  bool http_writes = false;
  TArray<FString> allowed_origins;
  std::string token_file;
  std::string read_token_file;
  bool no_auth = false;
  std::optional<int32> monsters;
  uint64 seed = 1;
  int32 k = 100;
  std::optional<int32> threads;
  std::optional<double> tick_rate;
  FlagNames flags;
  ServiceSettings service;
  std::string data_dir;
  std::string fsync = "always";
  bool check = false;
  bool repair = false;
  std::optional<Tick> replay_to;
  std::string log_level = "info";
  std::string log_format = "text";
};

/// Nothing if it has answered --help or --version. Throws UsageError.
std::optional<Options> read_options(int argc, const char* const* argv);

}  // namespace lasthit
