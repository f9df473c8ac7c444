#pragma once

#include "client/cli/command.hpp"

namespace lasthit::cli::roster {

Command import_command();
Command export_command();

}  // namespace lasthit::cli::roster
