// A whole world as the records of one file, and back.
#pragma once

#include <functional>

#include "server/store/frames.hpp"
#include "server/world/world.hpp"

namespace lasthit {

using ByteSink = std::function<void(std::string_view)>;

/// Hands the file over in pieces, so it needs little memory.
void encode_snapshot(const World& world, Generation generation, const ByteSink& sink);

/// Adds what one record holds to a world that has had only the records before it.
/// Throws BadRecord.
void restore_record(Record& record, World& world);

/// Throws BadRecord unless the world knows every name.
void require_known(const World& world, const FlagNames& flags);

}  // namespace lasthit
