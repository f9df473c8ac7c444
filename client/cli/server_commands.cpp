// ping, info, step, digest, save, discover and call.
#include <fmt/core.h>

#include "client/cli/command.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit::cli {
namespace {

void show_ping(const Console& /*console*/, const PingResult& result) {
  print_summary(result.tick, "up, epoch " + result.epoch);
}

void ping(const Arguments& /*arguments*/, Console& console) { console.run(Ping{}, show_ping); }

void show_info(const Console& console, const InfoResult& result) {
  Table table({{""}, {""}});
  const auto add = [&](const char* label, const auto& value) {
    table.add({{label, Style::Bold}, {std::string(LexToString(value))}});
  };
  add("version", result.version);
  add("protocol", result.protocol);
  add("epoch", result.epoch);
  add("tick", result.tick);
  add("tick rate", result.tick_rate == 0 ? "manual" : fmt::format("{} a second", result.tick_rate));
  add("storage", FString(storage_text(result)));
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

void info(const Arguments& /*arguments*/, Console& console) { console.run(Info{}, show_info); }

void show_step(const Console& /*console*/, const TickResult& result) {
  Console::print_line(fmt::format("tick {}", result.tick));
}

void step(const Arguments& arguments, Console& console) {
  Step request;
  arguments.read("TICKS", request.ticks);
  console.run(request, show_step);
}

void show_digest(const Console& /*console*/, const DigestResult& result) {
  print_summary(result.tick, result.digest);
}

void digest(const Arguments& /*arguments*/, Console& console) {
  console.run(Digest{}, show_digest);
}

void save(const Arguments& /*arguments*/, Console& console) {
  if (console.json()) return Console::print_json(console.call_json(Save{}));
  const SaveResult result = console.call(Save{});
  // A server of release 0.1 sends neither `saved_tick`, which then reads as 0, nor `storage`.
  const bool unknown = result.saved_tick == 0 && console.call(Info{}).storage.IsEmpty();
  print_summary(unknown ? result.tick : result.saved_tick, "saved");
}

void discover(const Arguments& /*arguments*/, Console& console) {
  Console::print_json(console.call_json("rpc.discover", ""));
}

void call(const Arguments& arguments, Console& console) {
  const std::string params = arguments.text("PARAMS").value_or("{}");
  with_user_input([&] { check_params(params); });
  Console::print_json(console.call_json(arguments.text("METHOD").value_or(""), params));
}

}  // namespace

TArray<Command> server_commands() {
  return {
      {"ping", "Check that the server answers", {"ping --server localhost:7410"}, {}, ping},
      {"info", "Show the server's settings and running figures", {"info --json"}, {}, info},
      {"step",
       "Move the clock of a server started with --tick-rate 0",
       {"step 300"},
       {{"TICKS", "", "How far (default 1)"}},
       step},
      {"digest", "Show a fingerprint of the whole world", {"digest"}, {}, digest},
      {"save", "Write a snapshot to the server's data folder", {"save"}, {}, save},
      {"discover", "Print the server's OpenRPC document", {"discover"}, {}, discover},
      {"call",
       "Call any method, and print its result as JSON",
       {"call ping", R"(call damage '{"hits":[[17,250],[42,9000]]}')"},
       {{"METHOD", "", "The method's name", Occurs::Required}, {"PARAMS", "", "A JSON object"}},
       call},
  };
}

}  // namespace lasthit::cli
