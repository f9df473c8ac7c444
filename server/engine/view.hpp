// What one reader knows of a standing query's answer, and how that has changed. It remembers each
// row by a checksum of its fields, so a row costs 20 bytes, and one that has not been touched costs
// a refresh only a look at its slot.
#pragma once

#include "server/world/query/query_registry.hpp"
#include "server/world/query/row_reader.hpp"

namespace lasthit {

/// What a refresh has found.
struct ViewDelta {
  /// For each row, the place where it stood before, or INDEX_NONE if it has entered or changed.
  TArray<int32> places_before;
  TArray<Id> left;
  int32 new_rows = 0;  ///< How many have entered or changed.
  bool is_reordered = false;
};

/// It starts with no rows, and must not outlive its engine.
class View {
 public:
  View(const MonsterTable& monsters, QueryRegistry& queries, const Subscribe& request);

  /// Views with the same key always have the same rows.
  using Key = std::pair<const void*, uint32>;
  const Key& key() const { return key_; }

  bool is_stale() const { return revision_ != monsters_->revision(); }
  /// The delta lasts until any view is refreshed. With `delta` in the request, rows have no order.
  const ViewDelta& refresh();
  /// While it is not stale. The row lasts until the next call.
  const ViewRow& row(int32 place) { return reader_.read(slots_[place]); }
  /// Of all rows, and their order.
  uint64 checksum() const;
  /// With its share of the standing query.
  int64 held_bytes() const;

 private:
  struct Mark {
    Id id = 0;
    uint64 checksum = 0;
  };
  enum class Fate : uint8 { Same, Changed, Kept };

  void follow_changes(TArray<Fate>& fates);

  const MonsterTable* monsters_;
  const QueryRegistry* queries_;
  QueryRegistry::Handle query_;
  RowReader reader_;
  Key key_;
  std::optional<uint64> revision_;
  TArray<Slot> slots_;
  TArray<Mark> marks_;  ///< Theirs.
};

}  // namespace lasthit
