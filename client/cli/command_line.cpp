#include "client/cli/command_line.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <lasthit/proto/version.hpp>
#include <numeric>

#include "proto/codec/token.hpp"

namespace lasthit::cli {
namespace {

std::string examples_text(const TArray<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  lasthit " + example;
  return text;
}

void add_option(CLI::App& app, const Option& option, Arguments& arguments) {
  const bool is_switch = option.name.starts_with("--") && option.value.empty();
  CLI::Option* const added =
      is_switch ? app.add_flag(option.name)->disable_flag_override() : app.add_option(option.name);
  added->description(option.help)->type_name(option.value);
  added->required(option.occurs == Occurs::Required || option.occurs == Occurs::OneOrMore);
  if (option.occurs == Occurs::Repeated) added->take_all();
  if (option.occurs == Occurs::OneOrMore || option.occurs == Occurs::Any)
    added->expected(1, -1)->allow_extra_args();
  added->each(
      [&arguments, name = option.name](const std::string& word) { arguments.add(name, word); });
}

void add_shared_options(CLI::App& app, Arguments& arguments) {
  const TArray<Option> shared{
      {"--server", "HOST:PORT",
       "Default: LASTHIT_SERVER, or else 127.0.0.1:7410. A,B,C are zones, or hold worlds"},
      {"--world", "NAME", "Default: LASTHIT_WORLD, or else the default world"},
      {"--token-file", "PATH",
       "Default: LASTHIT_TOKEN_FILE, or else LASTHIT_TOKEN, or else the local service's"},
      {"--json", "", "Print the result object alone"},
      {"--epoch", "EPOCH", "Refuse if the server has restarted since this epoch"}};
  for (const Option& option : shared) add_option(app, option, arguments);
}

CLI::App& add_command(CLI::App& app, const std::string& name, const Command& command,
                      Invocation& invocation) {
  CLI::App& subcommand = *app.add_subcommand(name, command.summary);
  subcommand.group("Commands")->footer(examples_text(command.examples));
  subcommand.callback([&] { invocation.command = &command; });
  for (const Option& option : command.options) {
    add_option(subcommand, option, invocation.arguments);
  }
  if (command.takes_once()) {
    add_option(subcommand,
               {"--once", "WRITER,N", "Apply it only once: a repeat prints the first result"},
               invocation.arguments);
  }
  add_shared_options(subcommand, invocation.arguments);
  return subcommand;
}

/// The help lists `effect.add` under `effect` alone.
void add_commands(CLI::App& app, const TArray<Command>& commands, Invocation& invocation) {
  const TMap<std::string, std::string> summaries{
      {"effect", "Add, remove or list poisons, shields, stuns and the like"},
      {"path", "Set, remove or list the paths that monsters walk"},
      {"data", "Set, show or watch the world's own values"},
      {"script", "Set, show or call the Lua script with the game's own rules"},
      {"world", "Make, list, pause, copy, move or drop the server's worlds"},
      {"ticket", "Issue or revoke tokens for players' own clients"}};
  TMap<std::string, CLI::App*> families;
  for (const Command& command : commands) {
    CLI::App& added = add_command(app, command.name, command, invocation);
    const std::size_t dot = command.name.find('.');
    if (dot == std::string::npos) continue;
    added.group("");
    const std::string name = command.name.substr(0, dot);
    CLI::App*& family = families.FindOrAdd(name);
    if (family == nullptr) {
      family = app.add_subcommand(name, summaries[name]);
      family->group("Commands")->require_subcommand(1)->footer(examples_text(command.examples));
      add_shared_options(*family, invocation.arguments);
    }
    add_command(*family, command.name.substr(dot + 1), command, invocation);
  }
}

/// The fewest letters to add, drop or change.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({changed, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

/// For the first word that the deepest command did not understand. Empty if nothing is close.
std::string suggestion(const CLI::App& app) {
  if (!app.get_subcommands().empty() && app.remaining().empty())
    return suggestion(*app.get_subcommands()[0]);
  if (app.remaining().empty()) return "";
  const std::string word = app.remaining()[0].substr(0, app.remaining()[0].find('='));
  std::string best;
  std::size_t least = word.size() > 3 ? 3 : 2;
  const auto consider = [&](const std::string& name) {
    if (const std::size_t distance = edit_distance(*FString(word).ToLower(), name);
        distance < least) {
      least = distance;
      best = name;
    }
  };
  for (const CLI::App* command : app.get_subcommands({})) consider(command->get_name());
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) consider(option->get_name());
  }
  const char* const what = word.starts_with('-') ? "option" : "command";
  return best.empty() ? ""
                      : fmt::format("there is no {} '{}'; did you mean '{}'?", what, word, best);
}

/// In reverse, as CLI11 takes them. `help COMMAND` stands for `COMMAND --help`.
std::vector<std::string> words_of(int argc, const char* const* argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  return {words.rbegin(), words.rend()};
}

}  // namespace

std::optional<Invocation> parse_command_line(const TArray<Command>& commands, int argc,
                                             const char* const* argv) {
  with_user_input([&] { refuse_token_argument({argv, argv + argc}); });
  Invocation invocation;
  CLI::App app("Talks to a lasthit-server.", "lasthit");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "lasthit " + std::string(version));
  app.require_subcommand(0, 1);
  add_shared_options(app, invocation.arguments);
  add_commands(app, commands, invocation);
  app.footer(examples_text({"lowest --count 10", "cast --count 100 --damage 500",
                            "--server localhost:7410 --json get 17", "help spawn"}) +
             "\n\nExit codes: 0 done, 1 refused or unreachable, 2 bad usage, 3 the world changed.");

  try {
    app.parse(words_of(argc, argv));
  } catch (const CLI::CallForHelp&) {
    if (const std::string hint = suggestion(app); !hint.empty()) throw UsageError(hint);
    Console::write(app.help());
    return std::nullopt;
  } catch (const CLI::CallForVersion& answer) {
    Console::print_line(answer.what());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const std::string hint = suggestion(app);
    throw UsageError(hint.empty() ? error.what() : hint);
  }
  if (invocation.command == nullptr) throw UsageError("a command is required");
  const auto is_given = [&](const std::string& name) { return invocation.arguments.has(name); };
  for (const Option& option : invocation.command->options) {
    if (!is_given(option.name) || option.needs.IsEmpty()) continue;
    if (option.needs.ContainsByPredicate(is_given)) continue;
    throw UsageError(fmt::format("{} needs {}", option.name, fmt::join(option.needs, " or ")));
  }
  return invocation;
}

}  // namespace lasthit::cli
