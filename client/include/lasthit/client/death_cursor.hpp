// A reader's place among a server's death records, across lost connections and restarts.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit {

enum class Restart : uint8 {
  None,
  KeptDeaths,
  /// Some that were read are gone, or this is another world. Their numbers will be used again.
  LostDeaths,
};

class DeathCursor {
 public:
  /// Stands behind record `after` of the world that has these InfoResult::starts.
  DeathCursor(TArray<Start> starts, uint64 after) : starts_(std::move(starts)), after_(after) {}
  /// The same from one epoch. It takes a backup from before that epoch for another world.
  DeathCursor(FString epoch, uint64 after) : starts_{{std::move(epoch)}}, after_(after) {}

  /// What to give as `after` in Deaths or SubscribeDeaths.
  uint64 after() const { return after_; }
  /// Store these with after(), to make the same cursor in a later run.
  const TArray<Start>& starts() const { return starts_; }
  /// Call it with the `seq` of each record that has been dealt with.
  void advance(uint64 seq) { after_ = seq; }

  /// Call it on a new connection, before asking for deaths. If the server's history has forked
  /// from the one that was read, the cursor goes back to the last death that they share.
  Restart resume(const InfoResult& info);

 private:
  TArray<Start> starts_;
  uint64 after_;
};

}  // namespace lasthit
