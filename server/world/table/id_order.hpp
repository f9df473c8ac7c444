// The ids in rising order, and which of them wait to return, for `list`, digests and snapshots.
// They lie in sorted blocks, so a change moves one block at most. Each block counts its living, so
// a page of those skips a block in which all wait.
#pragma once

#include <lasthit/proto/monster.hpp>

namespace lasthit {

enum class Among : uint8 { Living, All };

class IdOrder {
 public:
  /// A new id is that of a living monster.
  void add(Id id);
  void remove(Id id);
  void set_waiting(Id id, bool waits);

  /// Calls visit(id) for the ids above `after`, or for all, while it returns true.
  void for_each(std::optional<Id> after, Among among, auto visit) const {
    const Entry least = after ? entry_of(*after + 1) : 0;
    for (int32 at = block_of(after.value_or(0)); at < blocks_.Num(); ++at) {
      const Block& block = blocks_[at];
      if (among == Among::Living && block.living == 0) continue;
      for (auto it = std::ranges::lower_bound(block.entries, least); it != block.entries.end();
           ++it) {
        if ((among == Among::All || !is_waiting(*it)) && !visit(id_of(*it))) return;
      }
    }
  }

 private:
  /// Twice the id, plus one if it waits.
  using Entry = uint64;
  struct Block {
    TArray<Entry> entries;  ///< Empty only if there is no other block.
    int32 living = 0;
  };
  static constexpr int32 block_size = 256;

  static Entry entry_of(Id id) { return id * 2; }
  static Id id_of(Entry entry) { return entry / 2; }
  static bool is_waiting(Entry entry) { return entry % 2 == 1; }
  static int32 place_of(Id id, const Block& block);
  int32 block_of(Id id) const;
  void split(int32 at, int32 kept);
  void merge_if_small(int32 at);

  TArray<Block> blocks_;
  TArray<Id> starts_;  ///< Block i + 1 has the ids from starts_[i] on.
};

}  // namespace lasthit
