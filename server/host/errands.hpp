// Turns a request about worlds, tickets or the data folder into an errand for the directory.
#pragma once

#include "server/rpc/call.hpp"

namespace lasthit {

/// On the session's thread. Throws RpcError.
void prepare_errand(RequestPointer request, Call& call);

}  // namespace lasthit
