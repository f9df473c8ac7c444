#include "client/cli/watch/feed.hpp"

namespace lasthit::cli::watch {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds rest_min{100};
constexpr milliseconds rest_max{1000};
/// A costly query is asked less often: the rest is so many times as long as the sample took.
constexpr int32 rest_factor = 4;
constexpr int32 newest_deaths = 20;

}  // namespace

Feed::Feed(Console& console, Query query, DeathsWanted wanted)
    : console_(console), query_(std::move(query)), wanted_(wanted) {}

Sample Feed::sample() {
  const auto start = std::chrono::steady_clock::now();
  Sample sample{.info = console_.call(Info{})};
  sample.rates = meter_.measure(sample.info);
  sample.window = console_.call(LowestFull{query_});
  if (wanted_ == DeathsWanted::Newest) {
    add_newest_deaths(sample);
  } else {
    add_unseen_deaths(sample);
  }
  const auto taken = duration_cast<milliseconds>(std::chrono::steady_clock::now() - start);
  rest_ = std::clamp(taken * rest_factor, rest_min, rest_max);
  return sample;
}

void Feed::add_newest_deaths(Sample& sample) {
  const uint64 last = sample.info.last_death;
  sample.deaths =
      console_.call(Deaths{last - std::min<uint64>(last, newest_deaths), newest_deaths}).deaths;
}

void Feed::add_unseen_deaths(Sample& sample) {
  const InfoResult& info = sample.info;
  if (!deaths_) deaths_.emplace(info.epoch, info.last_death);
  deaths_->resume(info);
  // They count as seen only once the sample is whole, since any call may fail.
  uint64 after = deaths_->after();
  while (after < info.last_death) {
    const DeathsResult page = console_.call(Deaths{after, limits::count});
    after = page.deaths.IsEmpty() ? info.last_death : page.deaths.Last().seq;
    sample.deaths += page.deaths;
    sample.missed_deaths += page.missed;
  }
  deaths_->advance(after);
}

}  // namespace lasthit::cli::watch
