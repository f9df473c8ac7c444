// watch.
#include "client/cli/signals.hpp"
#include "client/cli/watch/command.hpp"
#include "client/cli/watch/feed.hpp"
#include "client/cli/watch/printer.hpp"
#include "client/cli/watch/screen.hpp"

namespace lasthit::cli::watch {
namespace {

TArray<Option> watch_options() {
  return query_options({"--count", "N", "How many (default 100); a screen shows those that fit"});
}

/// Such as `--team 2 --injured`. The view has its own words for the count and the order.
std::string filter_text(const Arguments& arguments) {
  TArray<FString> words;
  for (const Option& option : watch_options()) {
    const std::string& name = option.name;
    const std::optional<std::string> value = arguments.text(name);
    if (!value || name == "--count" || name == "--by" || name == "--reverse") continue;
    words.Emplace(option.value.empty() ? name : name + " " + *value);
  }
  return std::string(FString::Join(words, " "));
}

// In both forms the first sample comes before `follow`, so that its failure ends the program.

void watch_on_screen(const Query& query, const std::string& filter, Console& console) {
  Feed feed(console, query, DeathsWanted::Newest);
  Screen screen({to_string(console.server()), query, filter, feed.sample()}, console.colour());
  feed.follow(screen);
}

void watch_in_lines(const Query& query, Console& console) {
  Feed feed(console, query, DeathsWanted::Each);
  Printer printer(console);
  printer.show(feed.sample());
  feed.follow(printer);
}

void run_watch(const Arguments& arguments, Console& console) {
  const Query query = read_query(arguments);
  on_interrupt(OnInterrupt::Exit);
  if (!console.json() && Terminal::available()) {
    watch_on_screen(query, filter_text(arguments), console);
  } else {
    watch_in_lines(query, console);
  }
}

}  // namespace

Command watch_command() {
  return {"watch",
          "Show a query's answer live, with deaths and rates, until q or Ctrl-C",
          {"watch", "watch --by percent --flags Boss", "watch --count 5 --json > fight.jsonl"},
          watch_options(),
          run_watch};
}

}  // namespace lasthit::cli::watch
