// Splits delimited text into rows, with libcsv.
#pragma once

#include "client/cli/roster/input_row.hpp"

namespace lasthit::cli::roster {

/// Takes the next row that is not blank off `text`, and counts the lines that it has taken in
/// `line`. False at the end. Throws BadFile for a quote that is not closed.
bool take_row(std::string_view& text, char delimiter, int32& line, InputRow& row);

/// A look at the start of `text`, which is on `line`. It ends at a quote that is not closed.
TArray<InputRow> first_rows(std::string_view text, char delimiter, int32 most, int32 line = 1);

/// Two stray quotes, such as ditto marks, make one cell of all that lies between them. Throws
/// BadFile if a line within a cell would be a row, with a number in the column `hp`.
void refuse_swallowed_rows(const InputRow& row, char delimiter, int32 hp);

}  // namespace lasthit::cli::roster
