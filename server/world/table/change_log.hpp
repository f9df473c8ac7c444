// Which slots have changed since some revision. It lets a standing query look at those alone.
//
// A change to a slot means that whatever is there now, if anything, must be looked at afresh: the
// monster may have changed, or another may have taken its slot. The log is a ring of the newest
// changes. It takes no memory until somebody asks, and grows when it has proved too short.
#pragma once

#include "server/world/table/slot_set.hpp"

namespace lasthit {

/// A reader that cares for no position can ignore moves, which are most changes in a game.
enum class Moves : uint8 { Ignored, Included };

enum class Change : uint8 {
  Edit,     ///< Of anything but its position.
  Turn,     ///< It is on a new leg, which starts about where it was.
  Jump,     ///< It has been put somewhere else.
  Replace,  ///< Anything may differ.
};

/// The slots that changed over a range of revisions, each once.
class ChangeSet {
 public:
  void clear();
  void add(Slot slot, Change change);
  void add_steps() { has_steps_ = true; }

  const SlotSet& of(Moves moves) const { return moves == Moves::Included ? all_ : edited_; }
  bool has(Slot slot, Moves moves) const { return of(moves).has(slot); }
  const TArray<Slot>& slots(Moves moves) const { return of(moves).added(); }
  /// Those that have come or gone, or have got where they are other than by walking.
  const SlotSet& jumped() const { return jumped_; }
  /// If so, everyone who is moving has changed position too, and need not be among the slots.
  bool has_steps() const { return has_steps_; }
  /// Rises whenever the set is made anew.
  uint64 version() const { return version_; }

 private:
  SlotSet edited_;
  SlotSet all_;
  SlotSet jumped_;
  bool has_steps_ = false;
  uint64 version_ = 0;
};

class ChangeLog {
 public:
  static constexpr int32 capacity = 1 << 18;

  /// The number of changes so far.
  uint64 revision() const { return revision_; }
  void note(Slot slot, Change change = Change::Edit) {
    append((4 * static_cast<uint32>(slot)) + static_cast<uint32>(change));
  }
  /// For a tick in which some monsters have walked.
  void note_steps() { append(steps); }

  /// Keeps the changes from now on. `since` does that too.
  void start();
  /// At least the slots that changed after that revision, until the next change or call. Null if
  /// the log does not reach so far back, or if it would have to read more than `most` changes.
  const ChangeSet* since(uint64 revision, int32 most = capacity);

 private:
  static constexpr uint32 steps = ~uint32{0};

  void start_afresh(uint64 length);
  void append(uint32 entry) { ring_.GetData()[revision_++ & mask_] = entry; }

  TArray<uint32> ring_{0};
  uint64 mask_ = 0;
  uint64 revision_ = 0;
  uint64 started_at_ = 0;
  ChangeSet set_;
  uint64 set_from_ = 0;
  uint64 set_to_ = 0;
};

}  // namespace lasthit
