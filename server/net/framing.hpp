// How one connection's bytes are cut into messages: as lines, or as WebSocket frames.
#pragma once

#include "server/host/service.hpp"
#include "server/rpc/session.hpp"

namespace lasthit {

class Framing {
 public:
  virtual ~Framing() = default;

  /// For the messages that go out.
  virtual Framer framer() const = 0;
  /// What is sent last of all. `reason` is null if the server has no complaint.
  virtual std::string last_bytes(const RpcError* reason) const = 0;
  /// What is sent on a silent connection, so that proxies keep it open. It may be empty.
  virtual std::string keep_alive_bytes() const = 0;
  /// Whether the client is expected to answer the last bytes, and then hang up.
  virtual bool has_closing_handshake() const = 0;

  /// Invalidates the messages handed out so far.
  virtual void append(std::string_view bytes) = 0;
  virtual void end_input() = 0;
  /// The next message, with padding behind it, or nothing until more input comes. Throws RpcError
  /// for input that ends the connection with an error message.
  virtual std::optional<std::string_view> next(Session& session) = 0;
  /// Once next has found nothing: whether no message will follow.
  virtual bool has_ended() const = 0;

  virtual int64 held_bytes() const = 0;
  /// Gives back the memory that is not in use.
  virtual void shrink() = 0;
  virtual void drop_input() = 0;
};

}  // namespace lasthit
