// Turns records into a roster's entries, and makes the checks that span cells or rows.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/containers/set.hpp>

#include "client/cli/roster/advisor.hpp"
#include "client/cli/roster/roster.hpp"

namespace lasthit::cli::roster {

class RosterBuilder {
 public:
  /// `presumed` is the mark for an ambiguous coordinate, if the file settles none.
  RosterBuilder(Roster& roster, const ReadOptions& options, Notation& notation,
                std::optional<DecimalMark> presumed)
      : roster_(roster), options_(options), notation_(notation), presumed_(presumed) {}

  /// Throws BadFile if the header lacks a chosen column.
  void start_table(const Names& names, int32 line);
  /// What is wrong with the record goes to the roster's problems.
  void add(const Names& names, const InputRow& record);
  /// Throws BadFile if a chosen column never came. Returns what Advisor::finish does.
  Choices finish();

 private:
  void use_names(const Names& names, int32 line);
  void require_chosen_columns() const;
  void note_ignored_cells(const InputRow& record);
  bool has_hp(const InputRow& record);
  bool is_whole_export() const;

  void read_fields(const InputRow& record, NewMonster& monster);
  void read_identity(const InputRow& record, Entry& entry);
  /// Calls use(cell) unless the field is absent or empty, and reports a BadCell from it.
  void with_cell(const InputRow& record, Field field, auto use);

  Roster& roster_;
  const ReadOptions& options_;
  Notation& notation_;
  std::optional<DecimalMark> presumed_;
  Names names_;  ///< Those that `columns_` is for. JSON objects may each have their own.
  std::optional<ColumnMap> columns_;
  bool is_table_ = false;
  std::optional<std::string> doubtful_floor_;  ///< The name of a column that may be a dungeon's.
  TSet<std::string> all_names_;
  TSet<std::string> kinds_;
  TMap<Id, int32> line_of_id_;
  Advisor advisor_{options_.columns, roster_.problems};
};

}  // namespace lasthit::cli::roster
