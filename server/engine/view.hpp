// What one reader knows of a standing query's answer, and how that has changed. It remembers each
// row by a checksum of its fields, so a row costs 20 bytes, and one that has not been touched costs
// a refresh only a look at its slot.
#pragma once

#include "server/world/row_reader.hpp"

namespace lasthit {

/// What a refresh has found.
struct ViewDelta {
  TArray<int32> fresh;  ///< The places of the rows that have entered or changed, rising.
  TArray<Id> left;
  bool is_reordered = false;
  /// If so, for each row, the place where it stood before, or INDEX_NONE if it is fresh.
  TArray<int32> places_before;
  EventPage events;  ///< With `kinds`: those of the monsters that were in the view or are now.
};

/// It starts with no rows, and must not outlive its engine.
class View {
 public:
  View(World& world, const Subscribe& request);

  /// Views with the same key always have the same rows.
  using Key = std::pair<const void*, uint64>;
  Key key() const { return {query_.get(), reader_.shape()}; }

  bool is_stale() const {
    return revision_ != monsters_->revision() ||
           (events_ && events_->next() != events_->log().end());
  }
  /// The delta lasts until any view is refreshed. With `delta` in the request, rows have no order.
  const ViewDelta& refresh();
  /// With many views, each one's memory has left the cache by its next turn. It takes three steps
  /// to reach, so call this when the turn is 3, 2 and then 1 away.
  void prefetch(int32 turns_away) const;
  int32 size() const { return slots_.Num(); }
  /// While it is not stale. The row lasts until the next call.
  const ViewRow& row(int32 place) { return reader_.read(slots_[place]); }
  /// Rows that are the same, in any view, have the same checksum.
  uint64 checksum(int32 place) const { return marks_[place].checksum; }
  /// One of a delta's.
  Event event(uint64 number) const { return events_->log()[number]; }
  /// Of all rows, and their order.
  uint64 checksum() const;
  /// With its share of the standing query.
  int64 held_bytes() const;

 private:
  struct Mark {
    Id id = 0;
    uint64 checksum = 0;
  };

  void find_suspects(TArray<int32>& suspects);
  /// Finds the row's monster again.
  bool has_changed(int32 place);
  void reorder(std::span<const Slot> slots, ViewDelta& delta);
  EventPage read_events(const TArray<Id>& left);

  const MonsterTable* monsters_;
  const QueryRegistry* queries_;
  QueryRegistry::Handle query_;
  RowReader reader_;
  std::unique_ptr<EventReader> events_;
  std::optional<uint64> revision_;
  TArray<Slot> slots_;
  TArray<Mark> marks_;  ///< Theirs.
};

}  // namespace lasthit
