// What `import` and `export` tell, to people or as JSON.
#pragma once

#include "client/cli/console.hpp"
#include "client/cli/roster/roster.hpp"

namespace lasthit::cli::roster {

/// Lists the problems on standard error, and throws std::runtime_error, if there are any.
void refuse_if_bad(const Roster& roster, const std::string& source);

void report_import(const Console& console, const Roster& roster, Tick tick);
/// `checked` tells whether a server was asked about flags and ids.
void report_dry_run(const Console& console, const Roster& roster, bool checked);

struct Exported {
  Tick tick = 0;
  int64 monsters = 0;
  int64 waiting = 0;  ///< Those of the monsters that were waiting to respawn.
};
void report_export(const Console& console, const Exported& exported, const std::string& path);

}  // namespace lasthit::cli::roster
