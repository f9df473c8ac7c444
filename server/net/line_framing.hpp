// The framing of the TCP port: one message a line.
#pragma once

#include "proto/codec/line_buffer.hpp"

namespace lasthit {

/// A Framer.
inline void end_line(Bytes& out, int32 /*start*/) { out.Add('\n'); }

/// The next line that is not blank, without a byte-order mark, or nothing until more input comes.
/// Throws RpcError for input that ends the connection: a line that is too long for a client with
/// or without the token, or another protocol's framing.
std::optional<std::string_view> next_message(LineBuffer& input, bool trusted);

}  // namespace lasthit
