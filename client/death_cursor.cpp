#include <lasthit/client/death_cursor.hpp>

#include "client/history.hpp"

namespace lasthit {

Restart DeathCursor::resume(const InfoResult& info) {
  const TArray<Start> known = std::exchange(starts_, info.starts);
  // The histories part in the newest epoch that both have, where either of them left it.
  for (int32 index = known.Num() - 1; index >= 0; --index) {
    const FString& epoch = known[index].epoch;
    const std::optional<Moment> theirs = kept_of(epoch, info.starts);
    if (!theirs) continue;
    const Moment ours = kept_of(epoch, known).value_or(Moment{});
    const uint64 shared = std::min(theirs->last_death, ours.last_death);
    if (shared < after_) {
      after_ = shared;
      return Restart::LostDeaths;
    }
    return known.Last().epoch.Equals(info.epoch) ? Restart::None : Restart::KeptDeaths;
  }
  after_ = 0;
  return Restart::LostDeaths;
}

}  // namespace lasthit
