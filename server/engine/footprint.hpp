// About how much memory a world's contents take, worked out from what it holds. So a limit on it
// refuses the same write on every run.
#pragma once

#include "proto/schema/member.hpp"
#include "server/world/rules/world.hpp"

namespace lasthit {

/// The most that a command can add.
struct Growth {
  int64 counted = 0;  ///< In things of which the world keeps a count.
  int64 bulk = 0;     ///< In data, waypoints and the like, which only a pass over it can add up.
};

Growth growth_of(const auto& /*request*/) { return {}; }
Growth growth_of(const Spawn& command);
Growth growth_of(const Update& command);
Growth growth_of(const AddEffect& command);
Growth growth_of(const SetPath& command);
Growth growth_of(const SetData& command);
Growth growth_of(const SetScript& command);

class Footprint {
 public:
  explicit Footprint(const World& world) : world_(&world) {}

  /// It may count bulk that has gone since it last looked.
  int64 bytes();
  /// It looks afresh before it says no.
  bool has_room(const Growth& growth, int64 most_bytes, uint64 revision);
  void note(const Growth& growth) { unmeasured_ += growth.bulk; }
  void measure();

 private:
  const World* world_;
  int64 measured_ = 0;  ///< These two are bytes of bulk.
  int64 unmeasured_ = 0;
  std::optional<uint64> refused_at_;
};

}  // namespace lasthit
