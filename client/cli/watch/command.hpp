#pragma once

#include "client/cli/command.hpp"

namespace lasthit::cli::watch {

Command watch_command();

}  // namespace lasthit::cli::watch
