// The commands for players' tickets.
#include "client/cli/request_options.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void issue_ticket(const Arguments& arguments, Console& console) {
  IssueTicket request;
  arguments.read("PLAYER", request.player);
  arguments.read("--calls", request.calls);
  arguments.read("--ttl-seconds", request.ttl_seconds);
  for (const std::string& params : arguments.texts("--subscribe"))
    request.subscriptions.Emplace(params);
  console.run(request, [](const Console&, const IssueTicketResult& result) {
    Console::print_line(result.token);
  });
}

void show_revoked(const Console& /*console*/, const RevokeTicketsResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "ticket"));
}

}  // namespace

TArray<Command> ticket_commands() {
  const Option player{"PLAYER", "", "The player's id", Occurs::Required};
  return {
      {"ticket.issue",
       about<IssueTicket>.summary,
       {R"(ticket issue 7 --world arena --calls walk,build --subscribe '{"data":["gold"]}')"},
       {player,
        {"--calls", "NAMES", "The functions that it may call"},
        {"--subscribe", "JSON", "Parameters with which it may subscribe; give it once for each",
         Occurs::Repeated},
        {"--ttl-seconds", "N", "How long it lasts (default 86400)"}},
       issue_ticket},
      command_for<RevokeTickets>(
          show_revoked, {.examples = {"ticket revoke 7 --world arena"}, .options = {player}}),
  };
}

}  // namespace lasthit::cli
