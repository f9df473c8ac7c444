// Puts a roster on a server, whole or not at all.
#pragma once

#include "client/cli/console.hpp"
#include "client/cli/roster/roster.hpp"

namespace lasthit::cli::roster {

/// Adds a problem for each id of the roster that a monster has, living or waiting.
void check_ids_are_free(Roster& roster, Console& console);

/// Spawns in file order, a request at a time, and returns the tick of the last.
/// After a refusal or Ctrl-C it despawns what it spawned. Any failure throws std::runtime_error,
/// which says what remains.
Tick spawn_roster(const Roster& roster, Console& console);

}  // namespace lasthit::cli::roster
