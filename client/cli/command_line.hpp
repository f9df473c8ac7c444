// Turns argv into one command and its arguments.
#pragma once

#include "client/cli/command.hpp"

namespace lasthit::cli {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;  ///< With --server and --json, wherever they stood.
};

/// Returns nothing once it has answered --help or --version. Throws UsageError.
std::optional<Invocation> parse_command_line(const TArray<Command>& commands, int argc,
                                             const char* const* argv);

}  // namespace lasthit::cli
