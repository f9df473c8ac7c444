// Which slots have changed since some revision. It lets a standing query look at those alone.
//
// A change to a slot means that whatever is there now, if anything, must be looked at afresh: the
// monster may have changed, or another may have taken its slot. The log is a ring of the newest
// changes. It takes no memory until somebody asks.
#pragma once

#include "server/world/order.hpp"
#include "server/world/slot_set.hpp"

namespace lasthit {

/// A reader that cares for no position can ignore moves, which are most changes in a game.
enum class Moves : uint8 { Ignored, Included };

/// The slots that changed over a range of revisions, each once.
class ChangeSet {
 public:
  /// A living monster that has changed. `key` is its place in an order, rounded.
  struct Candidate {
    double key = 0;
    Slot slot = 0;
    Team team = 0;
  };

  explicit ChangeSet(const Columns& columns) : columns_(&columns) {}

  void clear();
  void add(Slot slot, bool has_only_moved);

  bool has(Slot slot, Moves moves) const { return of(moves).has(slot); }
  const TArray<Slot>& slots(Moves moves) const { return of(moves).added(); }
  /// With moves ignored, all that come no later than `last` in the query's order, and maybe a few
  /// more. All queries of one order share the work. It cannot serve the order by distance.
  std::span<const Candidate> up_to(const Query& query, const std::optional<OrderKey>& last);

 private:
  /// Only the front is sorted, and only as far as some query has needed.
  struct ByOrder {
    TArray<Candidate> candidates;
    int32 sorted = INDEX_NONE;  ///< None until it is filled.
  };

  const SlotSet& of(Moves moves) const { return moves == Moves::Included ? all_ : edited_; }
  ByOrder& by_order(const Query& query);

  const Columns* columns_;
  SlotSet edited_;
  SlotSet all_;
  std::array<ByOrder, 2 * order_names.size()> orders_;
};

class ChangeLog {
 public:
  static constexpr int32 capacity = 1 << 18;

  explicit ChangeLog(const Columns& columns) : set_(columns) {}

  /// The number of changes so far.
  uint64 revision() const { return revision_; }
  void note(Slot slot) { append(2 * slot); }
  /// For a change of position alone.
  void note_move(Slot slot) { append((2 * slot) + 1); }

  /// Keeps the changes from now on. `since` does that too.
  void start();
  /// At least the slots that changed after that revision, until the next change or call. Null if
  /// the log does not reach so far back, or if it would have to read more than `most` changes.
  ChangeSet* since(uint64 revision, int32 most = capacity);

 private:
  void append(int32 entry) { ring_.GetData()[revision_++ & mask_] = entry; }

  TArray<int32> ring_{0};
  uint64 mask_ = 0;
  uint64 revision_ = 0;
  uint64 started_at_ = 0;
  ChangeSet set_;
  uint64 set_from_ = 0;
  uint64 set_to_ = 0;
};

}  // namespace lasthit
