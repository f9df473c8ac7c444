// deaths and subscribe, which can run until Ctrl-C.
#include <fmt/format.h>

#include <lasthit/client/death_cursor.hpp>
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

template <typename Notice>
Notice next_notice(Client& client) {
  while (true) {
    auto notification = client.next_notification(silence_before_ping);
    if (!notification) {
      client.call(Ping{});
    } else if (auto* notice = std::get_if<Notice>(&*notification)) {
      return std::move(*notice);
    }
  }
}

/// Prints at most `left` of them, and counts it down.
void print_deaths(const DeathsNotice& notice, bool json, DeathCursor& cursor, int64& left) {
  if (notice.missed > 0) Console::warn(fmt::format("deaths no longer kept: {}", notice.missed));
  for (const Death& death : notice.deaths) {
    if (json) {
      Console::print_json(json_text(death));
    } else {
      print_death(death);
    }
    cursor.advance(death.seq);
    if (--left == 0) return;
  }
}

void subscribe_again(Console& console, DeathCursor& cursor) {
  std::this_thread::sleep_for(pause_between_attempts);
  const Restart restart = cursor.resume(console.call(Info{}));
  if (restart == Restart::KeptDeaths) Console::warn("the server restarted");
  if (restart == Restart::LostDeaths) {
    Console::warn(fmt::format(
        "the server restarted without the deaths after {}; their numbers will be used again",
        cursor.after()));
  }
  console.call(SubscribeDeaths{cursor.after()});
}

/// Prints each death once, across lost connections and restarts of the server.
void follow_deaths(const Arguments& arguments, Console& console) {
  on_interrupt(OnInterrupt::Succeed);
  const auto request = read_request<SubscribeDeaths>(arguments);
  int64 left = std::numeric_limits<int64>::max();
  arguments.read("--count", left, int64{1}, left);

  const SubscribeResult start = console.call(request);
  DeathCursor cursor(start.epoch, request.after.value_or(start.last_death));
  while (left > 0) {
    std::optional<std::string> loss = console.attempt([&] {
      print_deaths(next_notice<DeathsNotice>(console.client()), console.json(), cursor, left);
    });
    if (loss) Console::warn(*loss + "; reconnecting");
    while (loss) loss = console.attempt([&] { subscribe_again(console, cursor); });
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

void print_window(const Console& console, const WindowNotice& window) {
  const WholeOutput uninterrupted;
  if (console.json()) return Console::print_json(json_text(window));
  print_rows(console, window.tick, window.monsters);
}

void subscribe(const Arguments& arguments, Console& console) {
  const auto request = read_request<Subscribe>(arguments);
  on_interrupt(OnInterrupt::Succeed);
  const SubscribeResult start = console.call(request);
  print_window(console, {start.subscription, start.tick, start.monsters.value_or(TArray<Row>())});
  while (true) print_window(console, next_notice<WindowNotice>(console.client()));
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
      command_for<Subscribe>(
          {.summary = "Print a query's answer each time it changes, until Ctrl-C",
           .examples = {"subscribe --count 5 --by percent --team 2"},
           .run = subscribe}),
  };
}

}  // namespace lasthit::cli
