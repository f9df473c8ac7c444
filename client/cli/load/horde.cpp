#include "client/cli/load/horde.hpp"

#include <deque>
#include <lasthit/client/streams.hpp>

#include "client/cli/load/drill.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::load {
namespace {

Subscribe view_of_hero(int32 hero) {
  const Near around{.radius = 30, .id = static_cast<Id>(hero)};
  return {.query = {.count = limits::count, .where = {.near = around}},
          .fields = {{RowField::Kind, RowField::Health, RowField::Motion}},
          .delta = true};
}

Client client_in(const std::string& world, const Plan& plan, ClientOptions options) {
  options.world = world;
  return Client(plan.server, options);
}

void watch_matches(const Plan& plan, Connections& players, const Connections::OnLine& count,
                   Tally& tally, OnProgress on_progress) {
  const std::clock_t cpu_at_start = std::clock();
  const Time start = Clock::now();
  while (tally.seconds < plan.duration_seconds && !(tally.interrupted = interrupted())) {
    const Seconds until(std::min(tally.seconds + 0.1, plan.duration_seconds));
    while (Clock::now() - start < until)
      players.wait(start + std::chrono::ceil<Clock::duration>(until), count);
    tally.seconds = Seconds(Clock::now() - start).count();
    tally.cpu_seconds = static_cast<double>(std::clock() - cpu_at_start) / CLOCKS_PER_SEC;
    if (on_progress != nullptr) on_progress(plan, tally);
  }
}

}  // namespace

void set_up_match(Client& client, int32 creeps) {
  constexpr int32 creeps_a_call = 500;
  constexpr int32 ticks_to_settle = 200;
  client.call(SetScript{drill_script()});
  client.call(CallScript{"begin_drill"});
  for (; creeps > 0; creeps -= creeps_a_call)
    client.call(CallScript{"add_creeps", RawJson(std::to_string(std::min(creeps, creeps_a_call)))});
  for (int32 tick = 0; tick < ticks_to_settle; tick += 10) client.call(Step{10});
}

Tally run_matches(Plan plan, const ClientOptions& options, HordeTally& horde,
                  OnProgress on_progress) {
  plan.connections = 0;
  plan.subscribers = heroes_a_match * plan.worlds.Num();
  plan.subscription = [](const Plan& its, int32 number) {
    return view_of_hero(1 + (number / its.worlds.Num()));
  };
  const auto players = connect_all(plan);
  std::deque<Client> observers;
  for (const std::string& world : plan.worlds) observers.push_back(client_in(world, plan, options));

  Tally tally;
  const Connections::OnLine count = [&](int32 /*index*/, std::string_view line, Time /*arrived*/) {
    ++tally.notifications;
    horde.bytes_received += std::ssize(line) + 1;
  };
  const auto set_clocks = [&](double rate, auto take) {
    for (int32 at = 0; Client & observer : observers) {
      observer.call(SetWorld{plan.worlds[at], rate});
      take(at++, observer.call(Info{}));
    }
  };
  try {
    TArray<InfoResult> before;
    set_clocks(horde_tick_rate, [&](int32 /*at*/, const InfoResult& info) { before.Add(info); });
    watch_matches(plan, *players, count, tally, on_progress);
    set_clocks(0, [&](int32 at, const InfoResult& info) {
      tally.hits.all += static_cast<int64>(info.figures.hits - before[at].figures.hits);
      tally.hits.kills += static_cast<int64>(info.last_death - before[at].last_death);
      horde.figures.Add({before[at].figures, info.figures});
    });
    for (int64 read = -1; std::exchange(read, tally.notifications) != tally.notifications;)
      players->wait(Clock::now() + std::chrono::milliseconds(50), count);
  } catch (const std::runtime_error& error) {
    tally.failure = error.what();
  }
  return tally;
}

Verification verify_match(const Plan& plan, const ClientOptions& options) {
  constexpr int32 ticks = 100;
  Client client = client_in(plan.worlds[0], plan, options);
  std::deque<LiveView> views;
  for (int32 hero = 1; hero <= heroes_a_match; ++hero)
    views.emplace_back(client, view_of_hero(hero));
  for (int32 step = 0; step < ticks; ++step) {
    client.call(Step{});
    for (int32 hero = 0; LiveView & view : views) {
      Subscribe its = view_of_hero(++hero);
      its.fields.value().Add(RowField::Pos);
      const LowestResult answer = client.call(Lowest{its.query, its.fields});
      view.next({});
      if (!shows(view, answer))
        return {Verdict::Differs,
                "the view of hero " + std::to_string(hero) + " is not what `lowest` gives"};
    }
  }
  return {Verdict::Agrees, counted(heroes_a_match, "view") + " of the first match, for " +
                               counted(ticks, "tick") + ", against `lowest`"};
}

}  // namespace lasthit::cli::load
