// One subscriber's view of a query, as a set of rows, with the differences that it is still owed.
// A row that stays and has not changed costs only a look at its slot.
#pragma once

#include "server/rpc/row_writer.hpp"
#include "server/world/world.hpp"

namespace lasthit {

class DeltaView {
 public:
  /// The subscriber starts with the rows as they are now.
  DeltaView(const World& world, const Query& query, FieldSet fields);

  /// As Window::refresh. If memory runs out, it throws and is of no further use.
  bool refresh(int32 rows_in_all);
  Tick tick() const { return tick_; }

  bool owes_changes() const { return !owed_.IsEmpty(); }
  /// Writes the members `set` and `gone`, and then owes nothing.
  void write_changes(JsonWriter& json);

 private:
  struct Row {
    Id id = 0;
    std::string text;
  };
  /// Either text is empty where there is no row.
  struct Difference {
    Id id = 0;
    int32 order = 0;
    std::string sent;
    std::string now;
  };

  void update(const ChangeSet* changes);
  void merge_differences();

  const World* world_;
  StandingQuery query_;
  FieldSet fields_;
  uint64 revision_ = 0;  ///< Of the monster table.
  Tick tick_ = 0;
  TArray<Slot> slots_;  ///< In no set order.
  TArray<Row> rows_;    ///< Theirs.
  TArray<Difference> owed_;
};

}  // namespace lasthit
