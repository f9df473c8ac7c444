// A whole file, read and checked: bytes → text → records → columns → cells → monsters.
// Where a file can be read in two ways, it is refused with the option that chooses.
#pragma once

#include "client/cli/roster/records.hpp"

namespace lasthit::cli::roster {

/// One row: `count` monsters alike.
struct Entry {
  NewMonster monster;
  int32 count = 1;
  int32 line = 0;
};

struct Roster {
  std::string format;  ///< For people, as "TSV, header on line 3".
  std::string encoding;
  TArray<std::pair<std::string, std::string>> used;  ///< Each column, and its field.
  Names ignored_columns;
  int64 ignored_rows = 0;  ///< Comments, and names of types or units.
  int64 skipped_rows = 0;  ///< For lack of HP.
  TArray<Entry> entries;
  int64 monsters = 0;
  Problems problems;  ///< With any, the entries are not to be used.
};

Roster read_roster(std::string_view bytes, const ReadOptions& options = {});

}  // namespace lasthit::cli::roster
