// deaths and subscribe, which can run until Ctrl-C.
#include <fmt/format.h>

#include <thread>

#include "client/cli/command.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/json_writer.hpp"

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

void print_as_json(const auto& message) {
  Bytes text;
  JsonWriter(text).value(message);
  Console::print_json(text_of(text));
}

/// Prints each death once, across lost connections and restarts of the server.
class DeathFollower {
 public:
  DeathFollower(const Arguments& arguments, Console& console) : console_(console) {
    arguments.read("--after", after_);
    arguments.read("--count", left_, int64{1}, std::numeric_limits<int64>::max());
  }

  void run() {
    subscribe();
    while (left_ > 0) {
      try {
        advance();
      } catch (const ConnectionError& error) {
        lose(error);
      } catch (const TimeoutError& error) {
        lose(error);
      }
    }
  }

 private:
  void advance() {
    if (!subscribed_) {
      std::this_thread::sleep_for(pause_between_attempts);
      rewind_if_history_was_lost();
      subscribe();
    }
    print(next_notice<DeathsNotice>(console_.client()));
  }

  void subscribe() {
    const SubscribeResult start =
        console_.client().call(SubscribeDeaths{after_}, console_.guards());
    after_ = after_.value_or(start.last_death);
    epoch_ = std::string(start.epoch);
    subscribed_ = true;
  }

  void rewind_if_history_was_lost() {
    const InfoResult info = console_.client().call(Info{}, console_.guards());
    if (std::string_view(info.epoch) == epoch_) return;
    const uint64 kept = info.started_at.last_death;
    const bool lost = kept < after_;
    Console::warn(lost ? fmt::format("the server restarted without the deaths after {}; their "
                                     "numbers will be used again",
                                     kept)
                       : "the server restarted");
    if (lost) after_ = kept;
  }

  void print(const DeathsNotice& notice) {
    if (notice.missed > 0) Console::warn(fmt::format("deaths no longer kept: {}", notice.missed));
    for (const Death& death : notice.deaths) {
      if (console_.json()) {
        print_as_json(death);
      } else {
        print_death(death);
      }
      after_ = death.seq;
      if (--left_ == 0) return;
    }
  }

  void lose(const std::exception& error) {
    if (std::exchange(subscribed_, false)) {
      Console::warn(fmt::format("{}; reconnecting", error.what()));
    }
    console_.disconnect();
  }

  Console& console_;
  std::optional<uint64> after_;
  int64 left_ = std::numeric_limits<int64>::max();
  std::string epoch_;
  bool subscribed_ = false;
};

void show_deaths(const Console& /*console*/, const DeathsResult& result) {
  for (const Death& death : result.deaths) print_death(death);
  std::string summary = counted(result.deaths.Num(), "death");
  if (result.missed > 0) summary += fmt::format(", after {} no longer kept", result.missed);
  print_summary(result.tick, summary);
}

void deaths(const Arguments& arguments, Console& console) {
  if (arguments.has("--follow")) {
    on_interrupt(OnInterrupt::Exit);
    DeathFollower(arguments, console).run();
    return;
  }
  Deaths request;
  arguments.read("--after", request.after);
  arguments.read("--count", request.count);
  console.run(request, show_deaths);
}

void print_window(const Console& console, const WindowNotice& window) {
  const WholeOutput uninterrupted;
  if (console.json()) {
    print_as_json(window);
  } else {
    print_rows(console, window.tick, window.monsters);
  }
}

void subscribe(const Arguments& arguments, Console& console) {
  const Subscribe request{read_query(arguments)};
  on_interrupt(OnInterrupt::Exit);
  const SubscribeResult start = console.client().call(request, console.guards());
  print_window(console, {start.subscription, start.tick, start.monsters.value_or(TArray<Row>())});
  while (true) print_window(console, next_notice<WindowNotice>(console.client()));
}

}  // namespace

TArray<Command> stream_commands() {
  return {
      {"deaths",
       "Show death records, oldest first",
       {"deaths --after 500 --count 20", "deaths --follow"},
       {{"--after", "SEQ", "Start above this record (default 0; with --follow, the newest)"},
        {"--count", "N", "Stop after so many (default 1000; with --follow, never)"},
        {"--follow", "", "Print each as it happens, until Ctrl-C; reconnects by itself"}},
       deaths},
      {"subscribe",
       "Print a query's answer each time it changes, until Ctrl-C",
       {"subscribe --count 5 --by percent --team 2"},
       query_options({"--count", "N", "How many (default 100)"}),
       subscribe},
  };
}

}  // namespace lasthit::cli
