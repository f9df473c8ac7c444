// A reader's place among a server's death records, across lost connections and restarts.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit {

enum class Restart : uint8 {
  None,
  KeptDeaths,
  LostDeaths,  ///< Some that were read are gone, and their numbers will be used again.
};

class DeathCursor {
 public:
  /// Stands behind record `after` of the epoch, as a SubscribeResult or an InfoResult gives them.
  DeathCursor(FString epoch, uint64 after) : epoch_(std::move(epoch)), after_(after) {}

  /// What to give as `after` in Deaths or SubscribeDeaths.
  uint64 after() const { return after_; }
  /// Call it with the `seq` of each record that has been dealt with.
  void advance(uint64 seq) { after_ = seq; }

  /// Call it on a new connection, before asking for deaths. If the server has restarted without
  /// some that were read, the cursor goes back to the last one that it kept.
  Restart resume(const InfoResult& info) {
    if (std::exchange(epoch_, info.epoch) == info.epoch) return Restart::None;
    if (info.started_at.last_death >= after_) return Restart::KeptDeaths;
    after_ = info.started_at.last_death;
    return Restart::LostDeaths;
  }

 private:
  FString epoch_;
  uint64 after_;
};

}  // namespace lasthit
