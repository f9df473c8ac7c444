// deaths, events, subscribe and data watch, which can run until Ctrl-C.
#include <fmt/format.h>

#include <lasthit/client/streams.hpp>
#include <thread>

#include "client/cli/json_views.hpp"
#include "client/cli/request_options.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

constexpr std::chrono::milliseconds pause_between_attempts{100};
/// After so long a silence, a ping finds out whether the server still answers.
constexpr std::chrono::seconds silence_before_ping{5};

auto next_of(auto& stream, Console& console) {
  while (true) {
    if (auto news = stream.next(silence_before_ping)) return std::move(*news);
    console.client().call(Ping{});
  }
}

int64 read_most(const Arguments& arguments) {
  int64 most = std::numeric_limits<int64>::max();
  arguments.read("--count", most, int64{1}, most);
  return most;
}

/// Prints at most `left` of them, and counts it down.
template <typename T>
void print_each(const TArray<T>& items, void (*print)(const T&), bool json, int64& left) {
  for (const T& item : items) {
    json ? Console::print_json(json_text(item)) : print(item);
    if (--left == 0) return;
  }
}

void resume(DeathStream& stream, Console& console) {
  std::this_thread::sleep_for(pause_between_attempts);
  stream = DeathStream(console.client(), stream.cursor(), console.guards());
  if (stream.restart() == Restart::KeptDeaths) Console::warn("the server restarted");
  if (stream.restart() == Restart::LostDeaths) {
    Console::warn(fork_text(stream.cursor().after()));
  }
}

/// Prints each death once, across lost connections and restarts of the server.
void follow_deaths(const Arguments& arguments, Console& console) {
  on_interrupt(OnInterrupt::Succeed);
  const auto request = read_request<SubscribeDeaths>(arguments);
  int64 left = read_most(arguments);
  auto stream = console.open<DeathStream>(request);
  while (left > 0) {
    std::optional<std::string> loss = console.attempt([&] {
      const DeathsNotice notice = next_of(stream, console);
      if (notice.missed > 0) Console::warn(fmt::format("deaths no longer kept: {}", notice.missed));
      print_each(notice.deaths, print_death, console.json(), left);
    });
    if (loss) Console::warn(*loss + "; reconnecting");
    while (loss) loss = console.attempt([&] { resume(stream, console); });
  }
}

void show_deaths(const Console& /*console*/, const DeathsResult& result) {
  for (const Death& death : result.deaths) print_death(death);
  std::string summary = counted(result.deaths.Num(), "death");
  if (result.missed > 0) summary += fmt::format(", after {} no longer kept", result.missed);
  print_summary(result.tick, summary);
}

void deaths(const Arguments& arguments, Console& console) {
  if (arguments.has("--follow")) return follow_deaths(arguments, console);
  console.run(read_request<Deaths>(arguments), show_deaths);
}

void events(const Arguments& arguments, Console& console) {
  on_interrupt(OnInterrupt::Succeed);
  SubscribeEvents request;
  arguments.read("--ids", request.ids);
  arguments.read("--kinds", request.kinds);
  int64 left = read_most(arguments);
  auto stream = console.open<EventStream>(request);
  while (left > 0) {
    const EventsNotice notice = next_of(stream, console);
    if (notice.missed > 0) Console::warn(fmt::format("events no longer kept: {}", notice.missed));
    print_each(notice.events, print_combat_event, console.json(), left);
  }
}

TArray<ViewRow> rows_of(const LiveView& view, const TArray<Id>& ids) {
  TArray<ViewRow> rows;
  for (const Id id : ids) rows.Add(view.rows()[id]);
  return rows;
}

void print_window(const Console& console, const WindowNotice& window) {
  const WholeOutput uninterrupted;
  if (console.json()) return Console::print_json(json_text(window));
  print_rows(console, window.tick, window.monsters);
}

void print_changes(const Console& console, const LiveView& view, const ViewChange& change) {
  ChangesNotice changes{view.subscription(), change.tick,   rows_of(view, change.entered),
                        change.left,         change.events, change.missed};
  changes.set += rows_of(view, change.changed);
  const WholeOutput uninterrupted;
  if (console.json()) return Console::print_json(json_text(changes));
  console.print(row_table(changes.set));
  print_summary(change.tick, fmt::format("{} entered, {} changed, {} left", change.entered.Num(),
                                         change.changed.Num(), change.left.Num()));
  print_ids("left", change.left);
  for (const Event& event : change.events) print_combat_event(event);
  if (change.missed > 0)
    Console::warn(fmt::format("events no longer kept: up to {}", change.missed));
}

void subscribe(const Arguments& arguments, Console& console) {
  const auto request = read_request<Subscribe>(arguments);
  on_interrupt(OnInterrupt::Succeed);
  auto view = console.open<LiveView>(request);
  for (bool is_first = true;; is_first = false) {
    const ViewChange change = next_of(view, console);
    if (request.delta && !is_first) {
      print_changes(console, view, change);
    } else {
      print_window(console, {view.subscription(), change.tick,
                             rows_of(view, request.delta ? change.entered : view.ranked())});
    }
  }
}

void watch_data(const Arguments& arguments, Console& console) {
  SubscribeData request;
  arguments.read("NAMES", request.names);
  on_interrupt(OnInterrupt::Succeed);
  for (auto data = console.open<LiveData>(request);;) {
    const DataNotice notice = next_of(data, console);
    const WholeOutput uninterrupted;
    console.json() ? Console::print_json(json_text(notice))
                   : print_data(console, notice.tick, notice.data);
  }
}

}  // namespace

TArray<Command> stream_commands() {
  return {
      command_for<Deaths>(
          {.examples = {"deaths --after 500 --count 20", "deaths --follow"},
           .options = {{"--after", "SEQ",
                        "Start above this record (default 0; with --follow, the newest)"},
                       {"--count", "N", "Stop after so many (default 1000; with --follow, never)"},
                       {"--follow", "",
                        "Print each as it happens, until Ctrl-C; reconnects by itself"}},
           .run = deaths}),
      {"events",
       "Print the combat log as it happens, until Ctrl-C",
       {"events", "events --ids 17,42", "events --kinds arrive,death"},
       {{"--ids", "N,...", "Only the events of these monsters"},
        {"--kinds", "NAMES", "Only these events: " + one_of(event_names)},
        {"--count", "N", "Stop after so many"}},
       events},
      command_for<Subscribe>(
          {.summary = "Print a query's answer each time it changes, until Ctrl-C",
           .examples = {"subscribe --count 5 --by percent --team 2",
                        "subscribe --near-id 7 --radius 40 --fields hp,shield --delta --every 6"},
           .options = {fields_option},
           .run = subscribe}),
      {"data.watch",
       "Print members of the world's data each time they change, until Ctrl-C",
       {"data watch lives wave"},
       {{"NAMES", "", "The members", Occurs::OneOrMore}},
       watch_data},
  };
}

}  // namespace lasthit::cli
