// Where a table's header is, and what it calls the columns.
#pragma once

#include "client/cli/roster/options.hpp"
#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {

struct Sheet {
  std::string_view text;  ///< From the header on, or from the first monster if there is none.
  std::string_view above;
  int32 line = 1;  ///< On which `text` starts.
  char delimiter = ',';
  InputRow header;      ///< As it is written. Without a header, it has no cells.
  Names names;          ///< A column that was chosen by its number has that as its name.
  bool has_hp = false;  ///< If not, the header is only the line that is most like one.
};

/// Tries each of the first lines with each delimiter, since a title may hold anything.
Sheet find_sheet(std::string_view text, const ReadOptions& options);

/// Names the columns that were chosen by number. Throws BadFile if a number may be a name too.
void number_columns(Sheet& sheet, const ReadOptions& options, Problems& problems);

/// Such as `int,string,float` or `,,(points)`. `hp` is the place of that column, or INDEX_NONE.
bool names_types(const InputRow& row, int32 hp);

int32 fields_named(const InputRow& row, const Choices& choices);

}  // namespace lasthit::cli::roster
