// A journal's record, applied again.
#pragma once

#include "server/store/frames.hpp"
#include "server/world/world.hpp"

namespace lasthit {

/// Runs the ticks up to the record's, and then its command. Throws BadRecord.
void replay_record(Record& record, World& world);

}  // namespace lasthit
