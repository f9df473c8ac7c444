// Carries out one request, and writes its result or leaves an errand for the directory.
#pragma once

#include "server/rpc/call.hpp"

namespace lasthit {

/// Throws RpcError.
void carry_out(RequestPointer request, Call& call);

}  // namespace lasthit
