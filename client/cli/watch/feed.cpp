#include "client/cli/watch/feed.hpp"

namespace lasthit::cli::watch {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds rest_min{100};
constexpr milliseconds rest_max{1000};
/// A costly query is asked less often: the rest is so many times as long as the sample took.
constexpr int32 rest_factor = 4;
constexpr int32 newest_deaths = 20;
constexpr double notices_a_second = 10;

Subscribe view_request(const Query& query, double tick_rate) {
  using enum RowField::Name;
  return {
      .query = query,
      .fields = {{Health, MaxHealth, Kind, TeamNumber, Pos, Flags, Granted, Shield, Floor, Score}},
      .every_ticks = std::max(static_cast<int32>(tick_rate / notices_a_second), 1)};
}

TArray<Monster> monsters_in(const LiveView& view) {
  TArray<Monster> monsters;
  for (const Id id : view.ranked()) {
    const ViewRow& row = view.rows()[id];
    monsters.Add({.id = id,
                  .kind = row.kind.value(),
                  .hp = row.hp,
                  .max_hp = row.max_hp,
                  .team = row.team.value(),
                  .pos = row.pos.value(),
                  .flags = row.flags.value(),
                  .floor = row.floor.value(),
                  .score = row.score.value(),
                  .shield = row.shield.value(),
                  .granted = row.granted.value()});
  }
  return monsters;
}

}  // namespace

Feed::Feed(Console& console, Query query, DeathsWanted wanted)
    : console_(console), query_(std::move(query)), wanted_(wanted) {}

Sample Feed::sample() {
  const auto start = std::chrono::steady_clock::now();
  Sample sample{.info = console_.call(Info{})};
  sample.rates = meter_.measure(sample.info);
  refresh_window(sample.info);
  sample.window = window_;
  if (wanted_ == DeathsWanted::Newest) {
    add_newest_deaths(sample);
  } else {
    add_unseen_deaths(sample);
  }
  const auto taken = duration_cast<milliseconds>(std::chrono::steady_clock::now() - start);
  rest_ = std::clamp(taken * rest_factor, rest_min, rest_max);
  return sample;
}

void Feed::refresh_window(const InfoResult& info) {
  const bool is_manual = info.tick_rate == 0;
  if (!is_manual && !live_view_)
    live_view_ = console_.open<LiveView>(view_request(query_, info.tick_rate));
  window_.tick = info.tick;
  if (!is_manual && !live_view_->is_ready()) return;
  if (!is_manual) window_ = {live_view_->next({}).value().tick, monsters_in(*live_view_)};
  // JSON shows whole monsters, which no view carries.
  if (is_manual || console_.json()) window_ = console_.call(LowestFull{query_});
}

void Feed::add_newest_deaths(Sample& sample) {
  const uint64 last = sample.info.last_death;
  sample.deaths =
      console_.call(Deaths{last - std::min<uint64>(last, newest_deaths), newest_deaths}).deaths;
}

void Feed::add_unseen_deaths(Sample& sample) {
  const InfoResult& info = sample.info;
  // They count as seen only once the sample is whole, since any call may fail.
  DeathCursor cursor = deaths_.value_or(DeathCursor(info.starts, info.last_death));
  if (cursor.resume(info) == Restart::LostDeaths) sample.fork = cursor.after();
  while (cursor.after() < info.last_death) {
    const DeathsResult page = console_.call(Deaths{cursor.after(), limits::count});
    cursor.advance(page.deaths.IsEmpty() ? info.last_death : page.deaths.Last().seq);
    sample.deaths += page.deaths;
    sample.missed_deaths += page.missed;
  }
  deaths_ = std::move(cursor);
}

}  // namespace lasthit::cli::watch
