#include "client/cli/watch/rates.hpp"

namespace lasthit::cli::watch {
namespace {

constexpr double span_seconds_min = 0.5;
constexpr double span_seconds = 2;

}  // namespace

std::optional<Rates> RateMeter::measure(const InfoResult& info) {
  if (std::string_view(info.epoch) != epoch_) history_.Reset();
  epoch_ = std::string(info.epoch);

  const Totals now{info.figures.uptime_seconds, static_cast<double>(info.tick),
                   static_cast<double>(info.figures.hits), static_cast<double>(info.last_death)};
  history_.Add(now);
  while (history_.Num() > 1 && now.seconds - history_[1].seconds >= span_seconds) {
    history_.RemoveAt(0);
  }

  const Totals& then = history_[0];
  const double seconds = now.seconds - then.seconds;
  if (seconds < span_seconds_min) return std::nullopt;
  return Rates{(now.ticks - then.ticks) / seconds, (now.hits - then.hits) / seconds,
               (now.deaths - then.deaths) / seconds};
}

}  // namespace lasthit::cli::watch
