#include "client/history.hpp"

#include <lasthit/client/errors.hpp>

namespace lasthit {
namespace {

[[noreturn]] void fail_as_changed(const std::string& how) {
  throw WorldChanged("the world has changed: the server restarted " + how);
}

}  // namespace

std::optional<Moment> kept_of(const FString& epoch, const TArray<Start>& starts) {
  Moment kept{std::numeric_limits<Tick>::max(), std::numeric_limits<uint64>::max()};
  for (int32 index = starts.Num() - 1; index >= 0; --index) {
    const Start& start = starts[index];
    if (start.epoch.Equals(epoch)) return kept;
    kept = {std::min(kept.tick, start.tick), std::min(kept.last_death, start.last_death)};
  }
  return std::nullopt;
}

void History::see(const Moment& moment) {
  newest_ = {std::max(newest_.tick, moment.tick), std::max(newest_.last_death, moment.last_death)};
}

void History::see_write(uint64 number, Tick tick) {
  last_write_ = number;
  last_write_tick_ = tick;
}

void History::continue_in(const InfoResult& info) {
  if (epoch_ && !epoch_->Equals(info.epoch)) check(*epoch_, info);
  epoch_ = info.epoch;
  see({info.tick, info.last_death});
}

void History::check(const FString& epoch, const InfoResult& info) const {
  const std::optional<Moment> kept = kept_of(epoch, info.starts);
  if (!kept) fail_as_changed("with another world, or with an older copy of this one");
  if (kept->tick < newest_.tick) {
    fail_as_changed("without the ticks after " + std::to_string(kept->tick));
  }
  if (kept->last_death < newest_.last_death) {
    fail_as_changed("without the deaths after " + std::to_string(kept->last_death));
  }
  // A later tick proves that the write was kept, even if the server has forgotten an idle writer.
  if (kept->tick <= last_write_tick_ && info.last_write.value_or(last_write_) < last_write_) {
    fail_as_changed("without writes that it had acknowledged");
  }
}

}  // namespace lasthit
