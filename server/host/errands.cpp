#include "server/host/errands.hpp"

#include "server/host/directory.hpp"
#include "server/host/pages.hpp"

namespace lasthit {
namespace {

void prepare(Save& /*request*/, Call& call) { call.errand = &Directory::save; }

template <typename Request>
  requires(about<Request>.access >= Access::Directory)
void prepare(Request& request, Call& call) {
  call.errand = [request, guards = call.terms.guards](Directory& directory, const Done& done) {
    directory.carry_out(request, guards, done);
  };
}

void prepare(ExportWorld& request, Call& call) { export_page(request, call); }
void prepare(ImportWorld& request, Call& call) { import_page(request, call); }

Refusal unless_server_has_token(const Call& call) {
  if (call.world->worker().settings().tokens.is_required()) return {};
  return RpcError(Reason::NoServerToken,
                  "tickets need a server with a token; without one, anybody may do anything");
}

void prepare(IssueTicket& request, Call& call) {
  for (int32 at = 0; at < request.subscriptions.Num(); ++at) {
    try {
      subscription_key(request.subscriptions[at], call.world->engine().flag_names());
    } catch (const RpcError& error) {
      const Reason reason =
          error.code() == ErrorCode::BadParameter ? error.reason() : Reason::BadValue;
      throw RpcError(reason, "subscriptions[" + std::to_string(at) + "]: " + error.what(),
                     {{"subscriptions", at}});
    }
  }
  check_request(request, call, unless_server_has_token(call));
  call.errand = [request, world = call.world](Directory& directory, const Done& done) {
    directory.issue(request, world, done);
  };
}

void prepare(RevokeTickets& request, Call& call) {
  check_request(request, call, unless_server_has_token(call));
  call.errand = [request, world = call.world](Directory& directory, const Done& done) {
    directory.revoke(request, world, done);
  };
}

}  // namespace

void prepare_errand(RequestPointer request, Call& call) {
  std::visit(
      [&call](auto* typed) {
        if constexpr (requires { prepare(*typed, call); }) prepare(*typed, call);
      },
      request);
}

}  // namespace lasthit
