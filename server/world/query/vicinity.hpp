// The monsters that may be in a sphere which follows a walker, or through which others walk. It is
// a Verlet list: it holds everyone within the radius and a margin, and serves until the centre and
// the fastest walker may between them have crossed that margin. So a tick costs a view a test of a
// few more monsters than it shows, and no search.
#pragma once

#include "server/world/index/monster_table.hpp"

namespace lasthit {

class Vicinity {
 public:
  /// Every slot in the sphere, and some more. Nothing if they are more than `most`. The radius must
  /// be the same each time.
  std::optional<std::span<const Slot>> around(const MonsterTable& monsters, const Sphere& sphere,
                                              int32 most);

  int32 size() const { return slots_.Max(); }

 private:
  bool follow(const MonsterTable& monsters, const Sphere& sphere);
  bool gather(const MonsterTable& monsters, int32 most);

  TArray<Slot> slots_;
  std::optional<uint64> revision_;  ///< Of the slots, if they are good.
  Sphere reach_;
  double drift_ = 0;  ///< When they were gathered.
  int32 rests_ = 0;   ///< After a crowd, it declines so many times without looking.
};

}  // namespace lasthit
