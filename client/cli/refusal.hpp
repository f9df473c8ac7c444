// A server's refusal, put into words for someone at a terminal.
#pragma once

#include <lasthit/proto/error.hpp>
#include <lasthit/proto/messages.hpp>

namespace lasthit::cli {

class Console;

/// The server names a place in a list, as in "hits[0]: amount", but the user typed no list. This
/// returns the same error, worded for the one item.
RpcError as_typed(const RpcError& error, detail::Requests::Pointer request, Console& console);

/// The message, with the code and the reason.
std::string describe_refusal(const RpcError& error);
/// With a script's traceback, if it has one.
void warn_of_refusal(const RpcError& error);

}  // namespace lasthit::cli
