#include <csignal>

#include "client/cli/command_line.hpp"

namespace lasthit::cli {
namespace {

Address server_address(const Arguments& arguments) {
  if (const auto given = arguments.text("--server")) return parse_address(*given);
  const std::string_view inherited = environment("LASTHIT_SERVER");
  return inherited.empty() ? Address{} : parse_address(inherited);
}

Guards guards_of(const Arguments& arguments) {
  Guards guards;
  if (const auto once = arguments.text("--once")) guards.once = parse_once("--once", *once);
  if (const auto epoch = arguments.text("--epoch")) guards.epoch = FString(*epoch);
  return guards;
}

void run(int argc, const char* const* argv) {
  TArray<Command> commands = ranking_commands();
  commands += combat_commands();
  commands += monster_commands();
  commands += effect_commands();
  commands += stream_commands();
  commands += server_commands();
  commands.Add(load_command());

  const std::optional<Invocation> invocation = parse_command_line(commands, argc, argv);
  if (!invocation) return;
  const Arguments& arguments = invocation->arguments;
  Console console(server_address(arguments), arguments.has("--json"), guards_of(arguments));
  invocation->command->run(arguments, console);
}

}  // namespace
}  // namespace lasthit::cli

int main(int argc, char** argv) {
  using namespace lasthit::cli;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    run(argc, argv);
    return 0;
  } catch (const OutputClosed&) {
    return 0;
  } catch (const UsageError& error) {
    Console::warn(error.what());
    std::fputs("Try 'lasthit --help' or 'lasthit COMMAND --help'.\n", stderr);
    return 2;
  } catch (const lasthit::RpcError& error) {
    Console::warn(std::string(error.what()) + " (error " +
                  std::to_string(static_cast<int>(error.code())) + ")");
    return 1;
  } catch (const std::exception& error) {
    Console::warn(error.what());
    return 1;
  }
}
