// The ids in rising order, and which of them wait to return, for `list`, digests and snapshots.
// They lie in sorted blocks, so a change moves one block at most. Each block counts its living, so
// a page of those skips a block in which all wait.
#pragma once

#include <algorithm>
#include <lasthit/proto/values.hpp>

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
    const Id least = after ? *after + 1 : 0;
    for (int32 at = block_of(least); at < blocks_.Num(); ++at) {
      const Block& block = blocks_[at];
      if (among == Among::Living && block.living == 0) continue;
      for (int32 place = place_of(least, block); place < block.groups.Num(); ++place) {
        const Group group = block.groups[place];
        for (Id id = std::max(least, first_of(group)); id < first_of(group) + group_size; ++id) {
          const Group bit = among == Among::All ? present_bit(id) : living_bit(id);
          if ((group & bit) != 0 && !visit(id)) return;
        }
      }
    }
  }

 private:
  /// Four ids in a row: the first one's number, and below that two bits for each.
  using Group = uint64;
  struct Block {
    TArray<Group> groups;  ///< Empty only if there is no other block.
    int32 living = 0;
  };

  static constexpr int32 block_size = 256;
  static constexpr Id group_size = 4;
  static Group empty_group_of(Id id) { return (id / group_size) << 8; }
  static Id first_of(Group group) { return (group >> 8) * group_size; }
  static Group present_bit(Id id) { return Group{16} << (id % group_size); }
  static Group living_bit(Id id) { return Group{1} << (id % group_size); }
  static int32 place_of(Id id, const Block& block);

  int32 block_of(Id id) const;
  void split(int32 at, int32 kept);
  void merge_if_small(int32 at);

  TArray<Block> blocks_;
  TArray<Id> starts_;  ///< Block i + 1 has the ids from starts_[i] on.
};

}  // namespace lasthit
