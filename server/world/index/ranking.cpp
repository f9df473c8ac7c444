#include "server/world/index/ranking.hpp"

#include "server/world/index/simd_filter.hpp"
#include "server/world/index/top_k.hpp"

namespace lasthit {
namespace {

constexpr std::greater<> max_heap;
constexpr std::less<> min_heap;
/// A few changes are worked into the sorted members. After more, sorting again is cheaper.
constexpr int32 most_patches = 16;

/// A key that has about `count` living monsters at or below it, going by an even sample.
RankKey estimate_threshold(const Columns& columns, int64 count) {
  constexpr int32 sampled_below = 16;
  const int64 stride = (count + sampled_below - 1) / sampled_below;
  TopK<RankKey> sample(sampled_below);
  for (int64 next = 0; next < columns.size(); next += stride) {
    const auto slot = static_cast<Slot>(next);
    const Hp hp = columns.hp[slot];
    if (hp > 0 && (sample.cut_off() == nullptr || hp <= sample.cut_off()->hp()))
      sample.offer({hp, columns.id[slot], slot});
  }
  return sample.cut_off() != nullptr ? *sample.cut_off() : RankKey::beyond_all();
}

}  // namespace

void Ranking::slot_removed(Slot slot) {
  const Slot last = columns_->size() - 1;
  const RankKey mover(columns_->hp[last], columns_->id[last], last);
  if (is_tracked(mover)) {
    const bool member = is_member(mover);
    (member ? members_ : reserve_)[places_[last]] = {mover.hp(), mover.id(), slot};
    if (member) sorted_is_current_ = false;
  }
  places_.RemoveAtSwap(slot);
}

const TArray<RankKey>& Ranking::heap() {
  if (members_.Num() < k_ && threshold_ != RankKey::beyond_all()) refill();
  return members_;
}

const TArray<RankKey>& Ranking::sorted() {
  const TArray<RankKey>& members = heap();
  if (!sorted_is_current_) {
    sorted_.Reset();
    sorted_.Append(members);
    sorted_.Sort();
    sorted_is_current_ = true;
  }
  patches_left_ = most_patches;
  return sorted_;
}

[[gnu::flatten]] void Ranking::rerank(Slot slot, Hp before, Hp after) {
  const Id id = columns_->id[slot];
  const RankKey old_key(before, id, slot);
  const RankKey key(after, id, slot);
  if (!is_tracked(old_key)) {
    if (is_tracked(key)) enter(key);
  } else if (is_member(old_key)) {
    change_member(places_[slot], key);
  } else {
    change_reserve(places_[slot], key);
  }
}

void Ranking::enter(RankKey key) {
  if (members_.Num() < k_) {
    members_.HeapPush(key, max_heap, note_place());
    sorted_is_current_ = false;
    return;
  }
  const RankKey last_member = members_.HeapTop();
  if (key < last_member) replace_member(0, key);
  reserve_.HeapPush(std::max(key, last_member), min_heap, note_place());
  if (reserve_.Num() > 2 * std::max(reserve_goal_, least_reserve())) trim();
}

void Ranking::change_member(int32 place, RankKey key) {
  if (is_tracked(key) && (reserve_.IsEmpty() || key < reserve_.HeapTop())) {
    replace_member(place, key);
  } else if (reserve_.IsEmpty()) {
    members_.HeapRemoveAt(place, max_heap, note_place());
    sorted_is_current_ = false;
  } else {
    replace_member(place, reserve_.HeapTop());
    change_reserve(0, key);
  }
}

void Ranking::change_reserve(int32 place, RankKey key) {
  if (!is_tracked(key)) {
    reserve_.HeapRemoveAt(place, min_heap, note_place());
    return;
  }
  const RankKey last_member = members_.HeapTop();
  if (key < last_member) replace_member(0, key);
  reserve_.HeapReplaceAt(place, std::max(key, last_member), min_heap, note_place());
}

void Ranking::replace_member(int32 place, RankKey key) {
  sorted_is_current_ = sorted_is_current_ && --patches_left_ >= 0;
  if (sorted_is_current_) patch_sorted(members_[place], key);
  members_.HeapReplaceAt(place, key, max_heap, note_place());
}

[[gnu::noinline]] void Ranking::patch_sorted(RankKey before, RankKey after) {
  const std::span<RankKey> keys(sorted_);
  const auto from = std::ranges::lower_bound(keys, before, std::less());
  const auto to = std::ranges::lower_bound(keys, after, std::less());
  if (to <= from) {
    std::copy_backward(to, from, from + 1);
    *to = after;
  } else {
    *std::copy(from + 1, to, from) = after;
  }
}

void Ranking::set_threshold(RankKey last) {
  threshold_ = last.as_threshold();
  threshold_hp_ = static_cast<uint64>(last.hp());
}

[[gnu::noinline]] void Ranking::trim() {
  reserve_goal_ = std::max(reserve_goal_ / 2, least_reserve());
  std::nth_element(reserve_.begin(), reserve_.begin() + reserve_goal_ - 1, reserve_.end());
  reserve_.SetNum(reserve_goal_);
  set_threshold(reserve_.Last());
  reserve_.Heapify(min_heap, note_place());
}

/// Any threshold keeps the invariant, so an estimate will do, and the scan selects nothing.
void Ranking::refill() {
  ++refills_;
  const int32 most = std::max(least_reserve(), std::min(columns_->size() / 4, 65'536));
  reserve_goal_ = std::clamp(4 * reserve_goal_, least_reserve(), most);
  for (int64 wanted = k_ + reserve_goal_; reserve_.Num() < k_; wanted *= 2) {
    set_threshold(estimate_threshold(*columns_, wanted));
    gather_tracked();
    if (threshold_ == RankKey::beyond_all()) break;
  }

  reserve_.Heapify(min_heap, note_place());
  members_.Reset();
  while (members_.Num() < k_ && !reserve_.IsEmpty()) {
    members_.Add(reserve_.HeapTop());
    reserve_.HeapPopDiscard(min_heap, note_place());
  }
  members_.Heapify(max_heap, note_place());
  sorted_is_current_ = false;
  if (reserve_.Num() > 2 * reserve_goal_) trim();
}

/// Puts every tracked monster in the reserve, in no order.
void Ranking::gather_tracked() {
  const Columns& columns = *columns_;
  const HpBound bound{1, 0, static_cast<double>(threshold_.hp()), threshold_.id()};
  reserve_.Reset();
  scan(
      columns, [&](Block block) { filter_hp(columns, bound, block); },
      [&](Slot slot) {
        const RankKey key(columns.hp[slot], columns.id[slot], slot);
        if (is_tracked(key)) reserve_.Add(key);
      });
}

int32 Ranking::least_reserve() const { return std::max(256, columns_->size() / 1'024); }

}  // namespace lasthit
