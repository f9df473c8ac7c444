// The commands for the server's worlds. Given several servers, each finds the one that it needs.
#include <fmt/format.h>

#include <lasthit/client/fleet.hpp>
#include <lasthit/client/zones.hpp>

#include "client/cli/files.hpp"
#include "client/cli/json_views.hpp"
#include "client/cli/request_options.hpp"
#include "client/cli/text.hpp"
#include "client/cli/world_drain.hpp"
#include "client/cli/world_transfer.hpp"

namespace lasthit::cli {
namespace {

std::string world_named_in(const Arguments& arguments) {
  return arguments.text("NAME").value_or("");
}

void tell_of_world(const Console& console, const std::string& name, const Address& server,
                   const std::string& what) {
  if (!console.json()) return Console::print_line(fmt::format("{} {}", name, what));
  print_report({{"name", name}, {"server", to_string(server)}});
}

void create_world(const Arguments& arguments, Console& console) {
  const auto request = read_request<CreateWorld>(arguments);
  if (console.servers().Num() == 1) {
    console.call(request);
    return tell_of_world(console, request.name, console.server(), "is made");
  }
  const Address server = with_user_input([&] {
    return Fleet(console.servers(), console.options()).create(request, console.guards());
  });
  tell_of_world(console, request.name, server, "is made on " + to_string(server));
}

const char* outcome_of(const SetWorld& /*request*/) { return "has that rate"; }
const char* outcome_of(const LockWorld& request) {
  return request.unlock ? "is unlocked" : "is locked";
}
const char* outcome_of(const SeekWorld& /*request*/) { return "is at that tick"; }
const char* outcome_of(const DropWorld& /*request*/) { return "is dropped"; }

template <typename Request>
Command world_command(Command own) {
  own.options.Add({"NAME", "", "The world", Occurs::Required});
  own.run = [](const Arguments& arguments, Console& console) {
    const auto request = read_request<Request>(arguments);
    console.choose_server_of(request.name);
    console.call(request);
    tell_of_world(console, request.name, console.server(), outcome_of(request));
  };
  return command_for<Request>(std::move(own));
}

std::string state_of(const WorldSummary& world) {
  std::string lock = world.locked ? "locked " : "";
  if (!world.history) return lock;
  return fmt::format("{}{} ticks {} to {}{}", lock, world.replay ? "replays" : "has recorded",
                     world.history->first_tick, world.history->last_tick,
                     world.history->full && !world.replay ? ", and is full" : "");
}

void list_worlds(const Arguments& /*arguments*/, Console& console) {
  Table table({{"NAME"},
               if_used("SERVER"),
               {"TICK", Align::Right},
               {"RATE", Align::Right},
               {"MONSTERS", Align::Right},
               {"CLIENTS", Align::Right},
               {"THREAD", Align::Right},
               {"KIB", Align::Right},
               if_used("STATE")});
  Json all = Json::array();
  for (const Address& server : console.servers()) {
    const std::string where = console.servers().Num() > 1 ? to_string(server) : "";
    for (const WorldSummary& world : worlds_on(server, console.options())) {
      table.add({{world.name},
                 {where},
                 number(world.tick),
                 {fmt::format("{:g}", world.tick_rate)},
                 number(world.monsters),
                 number(world.connections),
                 number(world.thread),
                 number(world.bytes / 1'024),
                 {state_of(world)}});
      all.push_back(Json::parse(json_text(world)));
      if (!where.empty()) all.back()["server"] = where;
    }
  }
  console.json() ? print_report({{"worlds", all}}) : console.print(table);
}

void export_world(const Arguments& arguments, Console& console) {
  const std::string name = world_named_in(arguments);
  const std::string path = arguments.text("FILE").value_or("");
  if (is_terminal(path)) throw UsageError("a world's file is not text; name a file, or use a pipe");
  console.choose_server_of(name);
  const std::string file = with_user_input([&] { return download_world(console.client(), name); });
  if (path == "-") return Console::write(file);
  replace_file(path, file);
  tell_of_world(console, name, console.server(),
                fmt::format("is in {}, of {}", path, counted(std::ssize(file), "byte")));
}

void import_world(const Arguments& arguments, Console& console) {
  ImportWorld request{.name = world_named_in(arguments),
                      .replay = arguments.has("--replay") || arguments.has("--at")};
  arguments.read("--at", request.at);
  const std::string file = read_file(arguments.text("FILE").value_or(""));
  with_user_input([&] { upload_world(console.client(), request, file); });
  tell_of_world(console, request.name, console.server(),
                request.replay ? "is a replay, and paused" : "is made");
}

/// A move takes many requests, so --epoch is checked once, before them.
void check_epoch(const Console& console) {
  if (console.guards().epoch)
    Client(console.server(), console.options()).call(Ping{}, console.guards());
}

ClientOptions options_for_a_move(const Console& console) {
  ClientOptions options = console.options();
  // The local service's token is for the local service alone.
  if (!console.has_own_token()) options.token.clear();
  return options;
}

void move_to_server(const Arguments& arguments, Console& console) {
  const std::string name = world_named_in(arguments);
  const Address to =
      with_user_input([&] { return parse_address(arguments.text("--to").value_or("")); });
  console.choose_server_of(name);
  check_epoch(console);
  move_world(name, console.server(), to, options_for_a_move(console));
  tell_of_world(console, name, to, "is on " + to_string(to));
}

void drain_server(const Arguments& arguments, Console& console) {
  if (console.servers().Num() > 1) throw UsageError("give --server the one server to drain");
  const TArray<Address> targets =
      with_user_input([&] { return parse_zones(arguments.text("--to").value_or("")); });
  check_epoch(console);
  const ClientOptions options = options_for_a_move(console);
  Json moved = Json::array();
  const bool is_empty =
      drain(console.server(), targets, options, [&](const std::string& name, const Address& to) {
        moved.push_back({{"name", name}, {"server", to_string(to)}});
        if (!console.json()) Console::print_line(name + " is on " + to_string(to));
      });
  console.json() ? print_report({{"moved", moved}})
                 : Console::print_line("moved " + counted(std::ssize(moved), "world"));
  if (!is_empty) throw std::runtime_error(to_string(console.server()) + " is not empty");
}

}  // namespace

TArray<Command> world_commands() {
  const Option name{"NAME", "", "The world", Occurs::Required};
  return {
      command_for<CreateWorld>({.name = "world.create",
                                .examples = {"world create arena --tick-rate 20 --record",
                                             "world create match-7 --from arena"},
                                .options = {name},
                                .run = create_world}),
      {"world.list", about<ListWorlds>.summary, {"world list"}, {}, list_worlds},
      world_command<SetWorld>({.name = "world.set", .examples = {"world set arena --tick-rate 0"}}),
      world_command<LockWorld>(
          {.name = "world.lock", .examples = {"world lock arena", "world lock arena --unlock"}}),
      world_command<SeekWorld>({.name = "world.seek", .examples = {"world seek again --tick 600"}}),
      world_command<DropWorld>({.name = "world.drop", .examples = {"world drop arena"}}),
      {"world.export",
       "Write a world, with its recorded history, to one file",
       {"world export arena arena.world"},
       {name, {"FILE", "", "- is standard output", Occurs::Required}},
       export_world},
      {"world.import",
       "Make a world of a file",
       {"world import arena.world arena", "world import arena.world again --replay --at 600"},
       {{"FILE", "", "- is standard input", Occurs::Required},
        name,
        {"--replay", "", "Open its recorded history, paused at its first tick"},
        {"--at", "TICK", "Open that history at this tick"}},
       import_world},
      {"world.move",
       "Move a world to another server",
       {"world move arena --to 10.0.0.7:7410"},
       {name, {"--to", "HOST:PORT", "That server, which gets the same token", Occurs::Required}},
       move_to_server},
      {"world.drain",
       "Move every world but 'default' to the least loaded of other servers",
       {"world drain --server 10.0.0.9 --to 10.0.0.7,10.0.0.8"},
       {{"--to", "A,B,...", "Those servers, which get the same token", Occurs::Required}},
       drain_server},
  };
}

}  // namespace lasthit::cli
