#include "server/world/ranking.hpp"

#include "server/world/simd_filter.hpp"
#include "server/world/top_k.hpp"

namespace lasthit {
namespace {

constexpr std::greater<> max_heap;
constexpr std::less<> min_heap;

/// The `count` lowest living monsters, in no set order.
TArray<RankKey> scan_lowest(const Columns& columns, int32 count) {
  TopK<RankKey> lowest(count);
  scan(
      columns,
      [&](Block block) {
        if (const RankKey* last = lowest.cut_off()) {
          filter_hp(columns, {1, 0, static_cast<double>(last->hp()), last->id()}, block);
        }
      },
      [&](Slot slot) {
        if (columns.hp[slot] > 0) lowest.offer({columns.hp[slot], columns.id[slot], slot});
      });
  return lowest.take();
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
  members_.HeapReplaceAt(place, key, max_heap, note_place());
  sorted_is_current_ = false;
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

void Ranking::refill() {
  ++refills_;
  const int32 most = std::max(least_reserve(), std::min(columns_->size() / 8, 65'536));
  reserve_goal_ = std::clamp(2 * reserve_goal_, least_reserve(), most);

  TArray<RankKey> lowest = scan_lowest(*columns_, k_ + reserve_goal_);
  const bool found_all = lowest.Num() < k_ + reserve_goal_;
  set_threshold(found_all ? RankKey::beyond_all()
                          : *std::max_element(lowest.begin(), lowest.end()));

  const int32 member_count = std::min(k_, lowest.Num());
  std::nth_element(lowest.begin(), lowest.begin() + member_count, lowest.end());
  members_ = TArray<RankKey>(lowest.GetData(), member_count);
  members_.Heapify(max_heap, note_place());
  lowest.RemoveAt(0, member_count);
  reserve_ = MoveTemp(lowest);
  reserve_.Heapify(min_heap, note_place());
  sorted_is_current_ = false;
}

int32 Ranking::least_reserve() const { return std::max(256, columns_->size() / 1'024); }

}  // namespace lasthit
