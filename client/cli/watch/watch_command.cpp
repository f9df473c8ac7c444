// watch.
#include "client/cli/request_options.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/watch/command.hpp"
#include "client/cli/watch/feed.hpp"
#include "client/cli/watch/printer.hpp"
#include "client/cli/watch/screen.hpp"

namespace lasthit::cli::watch {
namespace {

/// Such as `--team 2 --injured`. The view has its own words for the count and the order.
std::string filter_text(const Arguments& arguments) {
  TArray<FString> words;
  for (const Option& option : watch_command().options) {
    const std::string& name = option.name;
    const std::optional<std::string> value = arguments.text(name);
    if (!value || name == "--count" || name == "--by" || name == "--reverse") continue;
    words.Emplace(option.value.empty() ? name : name + " " + *value);
  }
  return std::string(FString::Join(words, " "));
}

/// In both forms the first sample comes before `follow`, so that its failure ends the program.
void run_watch(const Arguments& arguments, Console& console) {
  const Query query = read_request<Subscribe>(arguments).query;
  on_interrupt(OnInterrupt::Exit);
  if (!console.json() && Terminal::available()) {
    Feed feed(console, query, DeathsWanted::Newest);
    Screen screen({to_string(console.server()), query, filter_text(arguments), feed.sample()},
                  console.colour());
    feed.follow(screen);
  } else {
    Feed feed(console, query, DeathsWanted::Each);
    Printer printer(console);
    printer.show(feed.sample());
    feed.follow(printer);
  }
}

}  // namespace

Command watch_command() {
  Command command = command_for<Subscribe>(
      {"watch",
       "Show a query's answer live, with deaths and rates, until q or Ctrl-C",
       {"watch", "watch --by percent --flags Boss", "watch --near-id 7 --radius 40",
        "watch --count 5 --json > fight.jsonl"},
       {{"--count", "N", "How many (default 100); a screen shows those that fit"}},
       run_watch});
  // Of a subscription it takes only the query.
  for (const std::string_view name : {"--fields", "--delta", "--every", "--kinds"})
    command.options.RemoveAll([&](const Option& option) { return option.name == name; });
  return command;
}

}  // namespace lasthit::cli::watch
