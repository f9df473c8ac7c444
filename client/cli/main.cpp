#include <csignal>

#include "client/cli/command_line.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

Address server_address(const Arguments& arguments) {
  if (const auto given = arguments.text("--server")) return parse_address(*given);
  const std::string_view inherited = environment("LASTHIT_SERVER");
  return inherited.empty() ? Address{} : parse_address(inherited);
}

void run(int argc, const char* const* argv) {
  TArray<Command> commands = ranking_commands();
  commands += combat_commands();
  commands += monster_commands();
  commands += server_commands();
  commands.Add(load_command());

  const std::optional<Invocation> invocation = parse_command_line(commands, argc, argv);
  if (!invocation) return;
  const Arguments& arguments = invocation->arguments;
  Console console(server_address(arguments), arguments.has("--json"));
  invocation->command->run(arguments, console);
}

void complain(const std::exception& error, const std::string& ending = "") {
  std::fprintf(stderr, "lasthit: %s%s\n", printable(error.what()).c_str(), ending.c_str());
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
    complain(error, "\nTry 'lasthit --help' or 'lasthit COMMAND --help'.");
    return 2;
  } catch (const lasthit::RpcError& error) {
    complain(error, " (error " + std::to_string(static_cast<int>(error.code())) + ")");
    return 1;
  } catch (const std::exception& error) {
    complain(error);
    return 1;
  }
}
