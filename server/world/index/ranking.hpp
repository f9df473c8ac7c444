// The lowest k by (hp, id), kept from change to change.
//
// Invariant: every living monster at or below `threshold_` is tracked, and no other. The lowest k
// of those are in the max-heap `members_`, and the rest in the min-heap `reserve_`. So when a
// member leaves, its successor is on top of the reserve; a heap of k alone would not know it.
// Only when the reserve runs dry is the HP column scanned, and not before the ranking is read.
// The idea is from Yi et al., "Efficient Maintenance of Materialized Top-k Views" (2003).
#pragma once

#include "server/world/index/rank_key.hpp"

namespace lasthit {

class Ranking {
 public:
  /// The owner of the columns reports each change to them.
  Ranking(const Columns& columns, int32 k) : columns_(&columns), k_(k) {}

  void slot_added() { places_.Add(INDEX_NONE); }
  /// Call it after the monster's HP was changed to 0, and before it leaves the columns.
  void slot_removed(Slot slot);
  /// An HP of 0 stands for "not living", so this covers spawns, deaths and returns too.
  void hp_changed(Slot slot, Hp before, Hp after) {
    // Less one and unsigned, 0 counts as above any threshold.
    const auto lesser = std::min(static_cast<uint64>(before - 1), static_cast<uint64>(after - 1));
    if (lesser < threshold_hp_) [[unlikely]] {
      rerank(slot, before, after);
    }
  }

  /// The max-heap of the lowest k, in array order.
  const TArray<RankKey>& heap();
  /// The same monsters, lowest first.
  const TArray<RankKey>& sorted();

  /// Those that come next, without a gap, in no set order. Read one of the above first.
  const TArray<RankKey>& reserve() const { return reserve_; }

  int32 k() const { return k_; }
  /// How often the reserve ran dry.
  uint64 refills() const { return refills_; }

 private:
  bool is_tracked(RankKey key) const { return key.hp() != 0 && !(threshold_ < key); }
  bool is_member(RankKey tracked) const { return !(members_.HeapTop() < tracked); }
  auto note_place() {
    return [places = places_.GetData()](RankKey key, int32 index) { places[key.slot()] = index; };
  }

  void rerank(Slot slot, Hp before, Hp after);
  void enter(RankKey key);
  void change_member(int32 place, RankKey key);
  void change_reserve(int32 place, RankKey key);
  void replace_member(int32 place, RankKey key);
  void patch_sorted(RankKey before, RankKey after);
  void set_threshold(RankKey last);
  void trim();
  void refill();
  void gather_tracked();
  int32 least_reserve() const;

  const Columns* columns_;
  int32 k_;
  TArray<RankKey> members_;
  TArray<RankKey> reserve_;
  RankKey threshold_ = RankKey::beyond_all();
  uint64 threshold_hp_ = static_cast<uint64>(threshold_.hp());  ///< Unpacked, for hp_changed.
  TArray<int32> places_;  ///< By slot: a tracked monster's index in its heap.
  /// The reserve's size after a refill or trim. It grows with refills and falls with trims.
  int32 reserve_goal_ = 0;
  TArray<RankKey> sorted_;
  bool sorted_is_current_ = true;
  int32 patches_left_ = 0;  ///< How many more changes `sorted_` follows before it is read again.
  uint64 refills_ = 0;
};

}  // namespace lasthit
