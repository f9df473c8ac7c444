// Ctrl-C, for a command that must finish what it has in hand.
#pragma once

namespace lasthit::cli {

/// From now on a hang-up, or the first SIGINT or SIGTERM, is only noted. A second ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace lasthit::cli
