// The objects of a JSON array, of JSON Lines, or of `{"monsters": [...]}`.
#pragma once

#include <string_view>

#include "client/cli/roster/input_row.hpp"

namespace lasthit::cli::roster {

/// A member that is null counts as absent. Throws BadFile.
void read_objects(std::string_view text, const RowVisitor& visit);

}  // namespace lasthit::cli::roster
