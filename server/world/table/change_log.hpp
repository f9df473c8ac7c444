// Which slots have changed since some revision. It lets a standing query look at those alone.
//
// A change to a slot means that whatever is there now, if anything, must be looked at afresh: the
// monster may have changed, or another may have taken its slot. The log is a ring of the newest
// changes. It takes no memory until somebody asks.
#pragma once

#include "server/world/table/slot_set.hpp"

namespace lasthit {

/// A reader that cares for no position can ignore moves, which are most changes in a game.
enum class Moves : uint8 { Ignored, Included };

/// The slots that changed over a range of revisions, each once.
class ChangeSet {
 public:
  void clear();
  void add(Slot slot, bool has_only_moved);

  bool has(Slot slot, Moves moves) const { return of(moves).has(slot); }
  const TArray<Slot>& slots(Moves moves) const { return of(moves).added(); }
  /// Rises whenever the set is made anew.
  uint64 version() const { return version_; }

 private:
  const SlotSet& of(Moves moves) const { return moves == Moves::Included ? all_ : edited_; }

  SlotSet edited_;
  SlotSet all_;
  uint64 version_ = 0;
};

class ChangeLog {
 public:
  static constexpr int32 capacity = 1 << 18;

  /// The number of changes so far.
  uint64 revision() const { return revision_; }
  void note(Slot slot) { append(2 * slot); }
  /// For a change of position alone.
  void note_move(Slot slot) { append((2 * slot) + 1); }

  /// Keeps the changes from now on. `since` does that too.
  void start();
  /// At least the slots that changed after that revision, until the next change or call. Null if
  /// the log does not reach so far back, or if it would have to read more than `most` changes.
  const ChangeSet* since(uint64 revision, int32 most = capacity);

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
