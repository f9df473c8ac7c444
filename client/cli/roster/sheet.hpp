// A spreadsheet saved as text: where its header is, and the rows below it.
#pragma once

#include "client/cli/roster/columns.hpp"
#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {

struct Sheet {
  std::string_view text;  ///< From the header on.
  std::string_view above;
  int32 header_line = 1;
  char delimiter = ',';
  Names names;
  bool has_hp = false;  ///< If not, this is only the line that is most like a header.
};

/// Tries each of the first lines with each delimiter, since a title may hold anything.
Sheet find_sheet(std::string_view text, const Choices& choices);

/// Fills short rows with empty cells, and reports long ones. Returns how many rows it has ignored
/// as comments or as names of types. Throws BadFile.
int64 read_rows(const Sheet& sheet, const Choices& choices, const RowVisitor& visit,
                Problems& problems);

}  // namespace lasthit::cli::roster
