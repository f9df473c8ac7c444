// How long a connection's next message may be.
#pragma once

#include <lasthit/proto/error.hpp>
#include <lasthit/proto/limits.hpp>

#include "server/rpc/token.hpp"

namespace lasthit {

struct LineLimit {
  int32 bytes = limits::line_bytes;
  const char* words = "16 MiB";

  /// `what` is the framing's word for a message.
  RpcError refusal(const std::string& what) const {
    return {Reason::LineTooLong, "the " + what + " is longer than " + words, {.limit = bytes}};
  }
};

inline LineLimit line_limit_for(Rights rights) {
  if (rights == Rights::None)
    return {limits::line_bytes_before_token, "64 KiB, and no token has been given"};
  return rights == Rights::Ticket ? LineLimit{limits::ticket_line_bytes, "a ticket's 16 KiB"}
                                  : LineLimit{};
}

}  // namespace lasthit
