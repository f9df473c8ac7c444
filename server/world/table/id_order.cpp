#include "server/world/table/id_order.hpp"

namespace lasthit {

void IdOrder::add(Id id) {
  if (blocks_.IsEmpty()) blocks_.Emplace();
  const bool is_highest =
      blocks_.Last().entries.IsEmpty() || entry_of(id) > blocks_.Last().entries.Last();
  const int32 at = is_highest ? blocks_.Num() - 1 : block_of(id);
  Block& block = blocks_[at];
  block.entries.Insert(entry_of(id), is_highest ? block.entries.Num() : place_of(id, block));
  ++block.living;
  // Most games number upwards, and then no block is left half full.
  if (block.entries.Num() == block_size) split(at, is_highest ? block_size - 1 : block_size / 2);
}

void IdOrder::remove(Id id) {
  const int32 at = block_of(id);
  Block& block = blocks_[at];
  const int32 place = place_of(id, block);
  if (!is_waiting(block.entries[place])) --block.living;
  block.entries.RemoveAt(place);
  merge_if_small(at);
  merge_if_small(at - 1);
}

void IdOrder::set_waiting(Id id, bool waits) {
  Block& block = blocks_[block_of(id)];
  block.entries[place_of(id, block)] = entry_of(id) + (waits ? 1 : 0);
  block.living += waits ? -1 : 1;
}

int32 IdOrder::place_of(Id id, const Block& block) {
  return static_cast<int32>(std::ranges::lower_bound(block.entries, entry_of(id)) -
                            block.entries.begin());
}

int32 IdOrder::block_of(Id id) const {
  return static_cast<int32>(std::ranges::upper_bound(starts_, id) - starts_.begin());
}

void IdOrder::split(int32 at, int32 kept) {
  Block& block = blocks_[at];
  Block upper{{&block.entries[kept], block.entries.Num() - kept}};
  upper.living =
      upper.entries.Num() - static_cast<int32>(std::ranges::count_if(upper.entries, is_waiting));
  block.entries.SetNum(kept);
  block.living -= upper.living;
  starts_.Insert(id_of(upper.entries[0]), at);
  blocks_.Insert(MoveTemp(upper), at + 1);
}

/// Joins a block with the next, so that thinned blocks do not pile up.
void IdOrder::merge_if_small(int32 at) {
  if (at < 0 || at + 1 >= blocks_.Num()) return;
  Block& block = blocks_[at];
  const Block& next = blocks_[at + 1];
  const bool has_empty = block.entries.IsEmpty() || next.entries.IsEmpty();
  if (!has_empty && block.entries.Num() + next.entries.Num() > block_size / 2) return;
  block.entries.Append(next.entries);
  block.living += next.living;
  starts_.RemoveAt(at);
  blocks_.RemoveAt(at + 1);
}

}  // namespace lasthit
