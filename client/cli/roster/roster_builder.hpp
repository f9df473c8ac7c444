// Turns records into a roster's entries, and makes the checks that span cells or rows.
#pragma once

#include <lasthit/containers/map.hpp>
#include <lasthit/containers/set.hpp>

#include "client/cli/roster/roster.hpp"

namespace lasthit::cli::roster {

class RosterBuilder {
 public:
  /// `presumed` is the mark for an ambiguous coordinate, if the file settles none.
  RosterBuilder(Roster& roster, const ReadOptions& options, Notation& notation,
                std::optional<DecimalMark> presumed)
      : roster_(roster), options_(options), notation_(notation), presumed_(presumed) {}

  /// Throws BadFile for a header under which no row could be read.
  void start_table(const Names& names, int32 line);
  /// What is wrong with the record goes to the roster's problems.
  void add(const Names& names, const InputRow& record);
  /// Throws BadFile if a chosen column never came.
  void finish();
  /// The choices that leave out columns which only share a field's name, as a Home of "Swamp" does.
  Choices foreign_columns() const;

 private:
  void use_names(const Names& names, int32 line);
  void note_name(const std::string& name);
  void require_chosen_columns() const;
  std::string lacks_hp() const;

  void read_health(const InputRow& record, NewMonster& monster);
  void read_place(const InputRow& record, Position& pos);
  void read_combat(const InputRow& record, NewMonster& monster);
  void read_identity(const InputRow& record, Entry& entry);
  /// Calls use(cell) unless the field is absent or empty, and reports a BadCell from it.
  void with_cell(const InputRow& record, Field field, auto use);

  Roster& roster_;
  const ReadOptions& options_;
  Notation& notation_;
  std::optional<DecimalMark> presumed_;
  Names names_;  ///< Those that `columns_` is for. JSON objects may each have their own.
  std::optional<ColumnMap> columns_;
  Names all_names_;
  TSet<std::string> seen_names_;
  TSet<std::string> kinds_;
  TMap<Id, int32> line_of_id_;
  TSet<Field> with_numbers_;
  TSet<Field> with_faults_;
};

}  // namespace lasthit::cli::roster
