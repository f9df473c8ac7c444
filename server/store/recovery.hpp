// From a surveyed folder back to a world.
#pragma once

#include "server/store/survey.hpp"
#include "server/world/world.hpp"

namespace lasthit {

/// Throws StorageError if the survey found damage.
void refuse_damage(const Survey& survey);

/// Fills an empty world from the good history, which must have a snapshot. With `tick`, it stops at
/// that tick, after the writes that were made during it. Changes no file.
void load_world(const Folder& folder, const Survey& survey, World& world,
                std::optional<Tick> tick = {});

/// Leaves only the good history under the usual names, and makes it durable. What it cuts off or
/// passes over is kept in files that end in `.aside`. Returns one line for each.
TArray<std::string> set_aside_the_rest(Folder& folder, const Survey& survey);

}  // namespace lasthit
