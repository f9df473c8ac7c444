// Splits delimited text into rows, with libcsv.
#pragma once

#include "client/cli/roster/input_row.hpp"

namespace lasthit::cli::roster {

/// Takes the next row that is not blank off `text`, and counts the lines that it has taken in
/// `line`. False at the end. Throws BadFile for a quote that is not closed.
bool take_row(std::string_view& text, char delimiter, int32& line, InputRow& row);

}  // namespace lasthit::cli::roster
