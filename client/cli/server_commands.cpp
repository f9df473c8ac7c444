// ping, info, step, digest, save and discover.
#include <fmt/format.h>

#include "client/cli/request_options.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void show_ping(const Console& /*console*/, const PingResult& result) {
  print_summary(result.tick, "up, epoch " + result.epoch);
}

/// The newest few, newest first.
void add_starts(Table& table, const TArray<Start>& starts) {
  const int32 shown = std::min(starts.Num(), 3);
  for (int32 age = 0; age < shown; ++age) {
    const Start& start = starts[starts.Num() - 1 - age];
    table.add(
        {{age == 0 ? "starts" : "", Style::Bold},
         {fmt::format("tick {}, death {}, epoch {}", start.tick, start.last_death, *start.epoch)}});
  }
  if (shown < starts.Num())
    table.add({{""}, {fmt::format("and {} earlier", starts.Num() - shown)}});
}

void show_info(const Console& console, const InfoResult& result) {
  Table table({{""}, {""}});
  const auto add = [&](const char* label, const auto& value) {
    table.add({{label, Style::Bold}, {std::string(LexToString(value))}});
  };
  const bool is_whole = !result.version.IsEmpty();  // A ticket's holder is told only a part.
  if (is_whole) {
    add("version", result.version);
    add("protocol", result.protocol);
  }
  add("epoch", result.epoch);
  add_starts(table, result.starts);
  if (result.last_write) add("last write", *result.last_write);
  add("tick", result.tick);
  add("tick rate", result.tick_rate == 0 ? "manual" : fmt::format("{} a second", result.tick_rate));
  if (!is_whole) return console.print(table);
  add("storage", result.storage);
  add("k", result.k);
  add("monsters", result.monsters);
  add("waiting", result.waiting);
  add("deaths", result.last_death);
  add("flags", flags_text(result.flags));
  add("connections", result.connections);
  add("uptime", fmt::format("{:.0f} s", result.figures.uptime_seconds));
  add("requests", result.figures.requests);
  add("errors", result.figures.errors);
  add("hits", result.figures.hits);
  add("heap refills", result.figures.heap_refills);
  add("dropped ticks", result.figures.dropped_ticks);
  console.print(table);
}

void show_step(const Console& /*console*/, const TickResult& result) {
  Console::print_line(fmt::format("tick {}", result.tick));
}

void show_digest(const Console& /*console*/, const DigestResult& result) {
  print_summary(result.tick, result.digest);
}

void show_save(const Console& /*console*/, const SaveResult& result) {
  print_summary(result.saved_tick, "saved");
}

void discover(const Arguments& /*arguments*/, Console& console) {
  Console::print_json(console.call_json(Discover{}));
}

}  // namespace

TArray<Command> server_commands() {
  return {
      command_for<Ping>(show_ping, {.examples = {"ping --server localhost:7410"}}),
      command_for<Info>(show_info, {.examples = {"info --json"}}),
      command_for<Step>(
          show_step, {.examples = {"step 300"}, .options = {{"TICKS", "", "How far (default 1)"}}}),
      command_for<Digest>(show_digest, {.examples = {"digest"}}),
      command_for<Save>(show_save, {.examples = {"save"}}),
      command_for<Discover>({.name = "discover", .examples = {"discover"}, .run = discover}),
  };
}

}  // namespace lasthit::cli
