// The framing of /rpc after its handshake: one message in each WebSocket text message (RFC 6455).
#pragma once

#include "server/net/framing.hpp"

namespace lasthit {

std::unique_ptr<Framing> websocket_framing();

}  // namespace lasthit
