// The rows of a table: which are monsters, and which only look like them.
#pragma once

#include "client/cli/roster/header.hpp"

namespace lasthit::cli::roster {

/// Fills short rows with empty cells, and reports long ones. Returns how many rows it has ignored
/// as comments or as more of the header. Throws BadFile.
int64 read_rows(const Sheet& sheet, const ReadOptions& options, const RowVisitor& visit,
                Problems& problems);

}  // namespace lasthit::cli::roster
