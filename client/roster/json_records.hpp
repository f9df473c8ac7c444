// The objects of a JSON array, of JSON Lines, or of `{"monsters": [...]}`.
#pragma once

#include <string_view>

#include "client/roster/record.hpp"

namespace lasthit::roster {

/// A member that is null counts as absent. Throws BadFile.
void read_objects(std::string_view text, const RecordVisitor& visit);

}  // namespace lasthit::roster
