#pragma once

#include "client/cli/command.hpp"

namespace lasthit::cli::load {

Command load_command();

}  // namespace lasthit::cli::load
