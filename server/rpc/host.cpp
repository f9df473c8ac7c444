#include "server/rpc/host.hpp"

namespace lasthit {

void Host::carry_out(RequestPointer request, Call& /*call*/) {
  throw RpcError(Reason::NoSuchMethod, std::string(methods[request.index()].name) +
                                           " needs a server; the library holds one world");
}

Refusal Host::admit_guest() const {
  const int32 most = std::max(settings_.max_clients / 2, 1);
  if (usage_->guests < most) return {};
  return RpcError(Reason::TooManyConnections,
                  "the server is full: it takes " + std::to_string(most) +
                      " connections that have a ticket or may only read",
                  {.limit = most});
}

}  // namespace lasthit
