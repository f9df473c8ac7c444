// The monsters of a JSON or JSON Lines file, as rows.
#pragma once

#include "client/cli/roster/columns.hpp"

namespace lasthit::cli::roster {

/// A member that is null counts as absent. Throws BadFile.
void read_objects(std::string_view text, const Choices& choices, const RowVisitor& visit);

}  // namespace lasthit::cli::roster
