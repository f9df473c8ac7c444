// The living monsters in a sphere that follows a walker, or through which others walk.
//
// It is a Verlet list: it watches everyone within the radius and a margin. An odometer adds up the
// centre's steps and the longest step that any monster can take, so no gap between the two can have
// changed by more than that has risen. A watched monster is tested again only once the odometer has
// covered its distance from the edge, and the list is gathered again only once it has covered the
// margin.
#pragma once

#include "server/world/index/monster_table.hpp"

namespace lasthit {

class Vicinity {
 public:
  /// False if it would have to watch more than `most`. The radius must be the same each time.
  bool follow(const MonsterTable& monsters, const Sphere& sphere, int32 most);
  /// After a follow that has succeeded. They keep their order.
  const TArray<Slot>& inside() const { return inside_; }

  [[gnu::always_inline]] void prefetch() const {
    prefetch_items(watched_);
    prefetch_items(inside_);
  }
  int64 held_bytes() const {
    return (int64{sizeof(Watched)} * watched_.Max()) + (int64{sizeof(Slot)} * inside_.Max());
  }

 private:
  struct Watched {
    float due = 0;  ///< The odometer's reading at which it may have crossed the edge.
    Slot slot = 0;
    bool is_inside = false;
  };

  void watch(const Columns& columns, Slot slot);
  /// False if it has to start afresh.
  bool follow_changes(const MonsterTable& monsters, const Sphere& sphere);
  bool gather(const MonsterTable& monsters, const Sphere& sphere, int32 most);
  void test_those_due(const PositionColumn& positions, const Sphere& sphere);

  TArray<Watched> watched_;
  TArray<Slot> inside_;
  std::optional<uint64> revision_;  ///< Of the last follow, if it succeeded.
  Sphere reach_;
  Position centre_;  ///< These two are as of the last follow.
  double drift_ = 0;
  double odometer_ = 0;
  int32 rests_ = 0;           ///< After a crowd, it declines so many times without looking.
  bool has_changed_ = false;  ///< Since `inside_` was made.
};

}  // namespace lasthit
