#include "server/world/table/change_log.hpp"

#include <bit>

namespace lasthit {

void ChangeSet::clear() {
  edited_.clear();
  all_.clear();
  jumped_.clear();
  has_steps_ = false;
  ++version_;
}

void ChangeSet::add(Slot slot, Change change) {
  all_.add(slot);
  if (change == Change::Edit || change == Change::Replace) edited_.add(slot);
  if (change == Change::Jump || change == Change::Replace) jumped_.add(slot);
}

void ChangeLog::start() {
  if (mask_ == 0) start_afresh(256);
}

void ChangeLog::start_afresh(uint64 length) {
  ring_.SetNum(static_cast<int32>(length));
  mask_ = length - 1;
  started_at_ = revision_;
}

const ChangeSet* ChangeLog::since(uint64 revision, int32 most) {
  start();
  if (set_to_ == revision_ && set_from_ <= revision) return &set_;
  const uint64 distance = revision_ - revision;
  if (revision < started_at_ || distance > static_cast<uint64>(std::min(most, capacity)))
    return nullptr;
  if (distance > mask_ + 1) {
    start_afresh(std::min<uint64>(std::bit_ceil(2 * distance), capacity));
    return nullptr;
  }
  set_to_ = 0;  // In case memory runs out.
  set_.clear();
  for (uint64 at = revision; at < revision_; ++at) {
    const uint32 entry = ring_.GetData()[at & mask_];
    entry == steps ? set_.add_steps()
                   : set_.add(static_cast<Slot>(entry / 4), static_cast<Change>(entry % 4));
  }
  set_from_ = revision;
  set_to_ = revision_;
  return &set_;
}

}  // namespace lasthit
