// The table from which the command line and its help are built.
#pragma once

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"
#include "proto/schema/method_table.hpp"

namespace lasthit::cli {

/// Repeated is an option that may be given any number of times, with one value each. Any is a
/// positional that may be.
enum class Occurs : uint8 { Optional, Required, OneOrMore, Any, Repeated };

struct Option {
  std::string name;   ///< `--option`, or `POSITIONAL`.
  std::string value;  ///< What the help calls an option's value. An option with none is a switch.
  std::string help;
  Occurs occurs = Occurs::Optional;
  TArray<std::string> needs;  ///< If there are any, it is bad usage without one of them.
};

struct Command {
  bool is_about_worlds() const { return name.starts_with("world."); }
  bool takes_once() const {
    const std::string method = is_about_worlds() ? "worlds." + name.substr(6) : name;
    return lasthit::takes_once(method) || name == "go" || name == "script.call" ||
           name == "script.remove";
  }

  std::string name;  ///< `effect.add` may also be typed `effect add`.
  std::string summary;
  TArray<std::string> examples;  ///< What follows `lasthit `.
  TArray<Option> options;
  std::function<void(const Arguments&, Console&)> run;
};

TArray<Command> ranking_commands();
TArray<Command> combat_commands();
TArray<Command> monster_commands();
TArray<Command> effect_commands();
TArray<Command> path_and_data_commands();
TArray<Command> world_commands();
TArray<Command> ticket_commands();
TArray<Command> script_commands();
TArray<Command> stream_commands();
TArray<Command> server_commands();
Command health_command();

}  // namespace lasthit::cli
