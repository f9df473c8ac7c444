// A whole file, read and checked:
//
//   bytes → decoding → header and sheet, or json_records → columns → cells → Roster
#pragma once

#include "client/cli/roster/options.hpp"
#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {

/// One row: `count` monsters alike.
struct Entry {
  NewMonster monster;
  int32 count = 1;
  int32 line = 0;
};

struct UsedColumn {
  Field field = Field::Id;
  std::string name;

  friend bool operator==(const UsedColumn&, const UsedColumn&) = default;
};

struct Roster {
  std::string format;  ///< For people, as "TSV, header on line 3".
  std::string encoding;
  TArray<UsedColumn> used;
  Names ignored_columns;
  int64 ignored_rows = 0;  ///< Comments, and names of types or units.
  int64 skipped_rows = 0;  ///< For lack of HP.
  TArray<Entry> entries;
  int64 monsters = 0;
  Problems problems;  ///< With any, the entries are not to be used.
};

Roster read_roster(std::string_view bytes, ReadOptions options = {});

}  // namespace lasthit::cli::roster
