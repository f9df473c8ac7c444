// The HTTP exchange that opens a WebSocket.
#pragma once

#include "server/net/http_message.hpp"

namespace lasthit {

/// 101 for a sound handshake, and otherwise a refusal that says what is wrong. A browser may
/// connect only from the server's own origin, or from one of `other_origins`. No subprotocol or
/// extension is ever selected.
HttpResponse answer_handshake(const HttpRequest& request, const TArray<FString>& other_origins);

}  // namespace lasthit
