#include "server/world/change_log.hpp"

namespace lasthit {

void ChangeSet::clear() {
  edited_.clear();
  all_.clear();
  for (ByOrder& order : orders_) order.sorted = INDEX_NONE;
}

void ChangeSet::add(Slot slot, bool has_only_moved) {
  all_.add(slot);
  if (!has_only_moved) edited_.add(slot);
}

ChangeSet::ByOrder& ChangeSet::by_order(const Query& query) {
  ByOrder& list = orders_.at((2 * static_cast<std::size_t>(query.by)) + (query.reverse ? 1 : 0));
  if (list.sorted != INDEX_NONE) return list;
  const Order order(*columns_, query, {});
  list.candidates.Reset();
  for (const Slot slot : edited_.added()) {
    if (slot >= columns_->size() || columns_->hp[slot] == 0) continue;
    list.candidates.Add({rounded(order.key(slot)), slot, columns_->team[slot]});
  }
  list.sorted = 0;
  return list;
}

std::span<const ChangeSet::Candidate> ChangeSet::up_to(const Query& query,
                                                       const std::optional<OrderKey>& last) {
  auto& [all, sorted] = by_order(query);
  if (!last) return all;
  const double limit = rounded(*last);
  while (sorted < all.Num() && (sorted == 0 || all[sorted - 1].key <= limit)) {
    const int32 start = std::exchange(sorted, std::min((4 * sorted) + 64, all.Num()));
    std::ranges::nth_element(all.begin() + start, all.begin() + sorted, all.end(), {},
                             &Candidate::key);
    std::ranges::sort(all.begin() + start, all.begin() + sorted, {}, &Candidate::key);
  }
  return {all.begin(),
          std::ranges::upper_bound(all.begin(), all.begin() + sorted, limit, {}, &Candidate::key)};
}

void ChangeLog::start() {
  if (mask_ != 0) return;
  ring_.SetNum(capacity);
  mask_ = capacity - 1;
  started_at_ = revision_;
}

ChangeSet* ChangeLog::since(uint64 revision, int32 most) {
  start();
  if (set_to_ == revision_ && set_from_ <= revision) return &set_;
  if (revision < started_at_ ||
      revision_ - revision > static_cast<uint64>(std::min(most, capacity)))
    return nullptr;
  set_to_ = 0;  // In case memory runs out.
  set_.clear();
  for (uint64 at = revision; at < revision_; ++at) {
    const int32 entry = ring_.GetData()[at & mask_];
    set_.add(entry / 2, entry % 2 == 1);
  }
  set_from_ = revision;
  set_to_ = revision_;
  return &set_;
}

}  // namespace lasthit
