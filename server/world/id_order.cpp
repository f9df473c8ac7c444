#include "server/world/id_order.hpp"

namespace lasthit {

void IdOrder::add(Id id) {
  if (sorted_.IsEmpty() || id > sorted_.Last()) {
    sorted_.Add(id);
  } else {
    toggle(id);
  }
}

std::span<const Id> IdOrder::after(std::optional<Id> after) {
  if (!toggled_.IsEmpty()) merge();
  const std::span<const Id> all = sorted_;
  return {after ? std::ranges::upper_bound(all, *after) : all.begin(), all.end()};
}

void IdOrder::toggle(Id id) {
  // A merge is a pass over every id, so it waits for enough notes to pay for it.
  toggled_.Add(id);
  if (toggled_.Num() > 1'024 + (sorted_.Num() / 64)) merge();
}

void IdOrder::merge() {
  toggled_.Sort();
  int32 old = sorted_.AddUninitialized(toggled_.Num());
  for (int32 to = sorted_.Num() - 1; !toggled_.IsEmpty(); --to) {
    sorted_[to] = old > 0 && sorted_[old - 1] > toggled_.Last() ? sorted_[--old] : toggled_.Pop();
  }

  const std::span<Id> ids = sorted_;
  std::size_t kept = 0;
  for (const Id id : ids) {
    if (kept > 0 && ids[kept - 1] == id) {
      --kept;
    } else {
      ids[kept++] = id;
    }
  }
  sorted_.SetNum(static_cast<int32>(kept));
}

}  // namespace lasthit
