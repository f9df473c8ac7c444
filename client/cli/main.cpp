#include <unistd.h>

#include <lasthit/client/zones.hpp>

#include "client/cli/command_line.hpp"
#include "client/cli/load/command.hpp"
#include "client/cli/roster/command.hpp"
#include "client/cli/service_token.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/watch/command.hpp"
#include "proto/codec/token.hpp"

namespace lasthit::cli {
namespace {

TArray<Address> servers_of(const Arguments& arguments) {
  if (const auto given = arguments.text("--server")) return parse_zones(*given);
  const std::string_view inherited = environment("LASTHIT_SERVER");
  return inherited.empty() ? TArray<Address>{Address{}} : parse_zones(inherited);
}

/// The token is read once for all connections, since its file may be a pipe.
ClientOptions options_of(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("--token-file");
  if (file && file->empty()) reject("--token-file", *file, "a path");
  return {.token = read_token(file.value_or(""))};
}

Guards guards_of(const Arguments& arguments) {
  Guards guards;
  arguments.read("--once", guards.once);
  arguments.read("--epoch", guards.epoch);
  return guards;
}

bool may_write(const Command& command) { return command.takes_once() || command.name == "import"; }

void run(int argc, const char* const* argv) {
  TArray<Command> commands = ranking_commands();
  commands += combat_commands();
  commands += monster_commands();
  commands += {roster::import_command(), roster::export_command()};
  commands += effect_commands();
  commands += path_and_data_commands();
  commands += script_commands();
  commands += stream_commands();
  commands += {watch::watch_command(), health_command()};
  commands += world_commands();
  commands += ticket_commands();
  commands += server_commands();
  commands.Add(load::load_command());

  const std::optional<Invocation> invocation = parse_command_line(commands, argc, argv);
  if (!invocation) return;
  const Arguments& arguments = invocation->arguments;
  Console console = with_user_input([&] {
    return Console(servers_of(arguments), options_of(arguments), arguments.has("--json"),
                   guards_of(arguments));
  });
  const std::string world =
      arguments.text("--world").value_or(std::string(environment("LASTHIT_WORLD")));
  if (!world.empty() && !invocation->command->is_about_worlds()) console.enter(world);
  if (may_write(*invocation->command)) console.resend_writes();
  invocation->command->run(arguments, console);
}

}  // namespace
}  // namespace lasthit::cli

int main(int argc, char** argv) {
  using namespace lasthit::cli;
  ignore_broken_pipes();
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
    warn_of_refusal(error);
    if (error.code() == lasthit::ErrorCode::BadToken) {
      std::fputs("Give the server's token with --token-file or LASTHIT_TOKEN.\n", stderr);
      if (access(service_token_file, R_OK) != 0 && errno == EACCES) {
        std::fputs("For this machine's service, use sudo or join the group _lasthit.\n", stderr);
      }
    }
    return 1;
  } catch (const lasthit::WorldChanged& error) {
    Console::warn(std::string(error.what()) + "; nothing was sent again");
    return 3;
  } catch (const lasthit::ConnectionError& error) {
    Console::warn(
        error.what() +
        std::string(error.cause() == std::errc::connection_refused
                        ? "; start a server with 'lasthit-server', or name another with --server"
                        : ""));
    return 1;
  } catch (const std::exception& error) {
    Console::warn(error.what());
    return 1;
  }
}
