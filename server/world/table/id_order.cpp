#include "server/world/table/id_order.hpp"

#include <bit>

namespace lasthit {

void IdOrder::add(Id id) {
  if (blocks_.IsEmpty()) blocks_.Emplace();
  const TArray<Group>& highest = blocks_.Last().groups;
  const bool is_highest = highest.IsEmpty() || id >= first_of(highest.Last());
  const int32 at = is_highest ? blocks_.Num() - 1 : block_of(id);
  Block& block = blocks_[at];
  const int32 place = place_of(id, block);
  if (place == block.groups.Num() || first_of(block.groups[place]) > id)
    block.groups.Insert(empty_group_of(id), place);
  block.groups[place] |= present_bit(id) | living_bit(id);
  ++block.living;
  // Most games number upwards, and then no block is left half full.
  if (block.groups.Num() == block_size) split(at, is_highest ? block_size - 1 : block_size / 2);
}

void IdOrder::remove(Id id) {
  const int32 at = block_of(id);
  Block& block = blocks_[at];
  const int32 place = place_of(id, block);
  Group& group = block.groups[place];
  if ((group & living_bit(id)) != 0) --block.living;
  group &= ~(present_bit(id) | living_bit(id));
  if (group != empty_group_of(id)) return;
  block.groups.RemoveAt(place);
  merge_if_small(at);
  merge_if_small(at - 1);
}

void IdOrder::set_waiting(Id id, bool waits) {
  Block& block = blocks_[block_of(id)];
  Group& group = block.groups[place_of(id, block)];
  group = waits ? group & ~living_bit(id) : group | living_bit(id);
  block.living += waits ? -1 : 1;
}

/// Of its group, or of the next.
int32 IdOrder::place_of(Id id, const Block& block) {
  return static_cast<int32>(std::ranges::lower_bound(block.groups, empty_group_of(id)) -
                            block.groups.begin());
}

int32 IdOrder::block_of(Id id) const {
  return static_cast<int32>(std::ranges::upper_bound(starts_, id) - starts_.begin());
}

void IdOrder::split(int32 at, int32 kept) {
  Block& block = blocks_[at];
  Block upper{{&block.groups[kept], block.groups.Num() - kept}};
  for (const Group group : upper.groups) upper.living += std::popcount(group % 16);
  block.groups.SetNum(kept);
  block.living -= upper.living;
  starts_.Insert(first_of(upper.groups[0]), at);
  blocks_.Insert(MoveTemp(upper), at + 1);
}

/// Joins a block with the next, so that thinned blocks do not pile up.
void IdOrder::merge_if_small(int32 at) {
  if (at < 0 || at + 1 >= blocks_.Num()) return;
  Block& block = blocks_[at];
  const Block& next = blocks_[at + 1];
  const bool has_empty = block.groups.IsEmpty() || next.groups.IsEmpty();
  if (!has_empty && block.groups.Num() + next.groups.Num() > block_size / 2) return;
  block.groups.Append(next.groups);
  block.living += next.living;
  starts_.RemoveAt(at);
  blocks_.RemoveAt(at + 1);
}

}  // namespace lasthit
