#include "client/cli/watch/feed.hpp"

#include <lasthit/proto/limits.hpp>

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
  Sample sample{.info = call(Info{})};
  sample.rates = meter_.measure(sample.info);
  sample.window = call(LowestFull{query_});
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
  sample.deaths = call(Deaths{last - std::min<uint64>(last, newest_deaths), newest_deaths}).deaths;
}

void Feed::add_unseen_deaths(Sample& sample) {
  const InfoResult& info = sample.info;
  if (std::string_view(info.epoch) != epoch_) {
    // A server that restarts without some deaths uses their numbers again.
    last_death_seen_ =
        epoch_.empty() ? info.last_death : std::min(last_death_seen_, info.started_at.last_death);
    epoch_ = std::string(info.epoch);
  }
  // They count as seen only once the sample is whole, since any call may fail.
  uint64 after = last_death_seen_;
  while (after < info.last_death) {
    const DeathsResult page = call(Deaths{after, limits::count});
    after = page.deaths.IsEmpty() ? info.last_death : page.deaths.Last().seq;
    sample.deaths += page.deaths;
    sample.missed_deaths += page.missed;
  }
  last_death_seen_ = after;
}

std::string Feed::hang_up(const std::exception& error) {
  console_.disconnect();
  return error.what();
}

}  // namespace lasthit::cli::watch
