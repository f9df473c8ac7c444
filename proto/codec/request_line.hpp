// Reads one line of input as a request or a batch: first each member's envelope, then its
// parameters as a typed message. Whatever breaks the protocol is thrown as an RpcError that names
// the place. One object can read many lines, and then allocates nothing for their syntax.
#pragma once

#include <lasthit/proto/error.hpp>
#include <lasthit/proto/messages.hpp>
#include <memory>
#include <variant>

namespace lasthit {

/// Its views last until the next member is opened.
struct RequestEnvelope {
  std::string_view id = "null";  ///< As JSON text.
  bool is_notification = false;
  std::string_view method;
};

/// What any request may carry, and what else is judged only after all of it has been decoded.
struct RequestGuards {
  bool takes_once = false;  ///< Set before decoding.
  std::optional<Once> once;
  std::optional<std::string_view> epoch;
  std::optional<RpcError> long_list;
  int32 longest_list = 0;
};

using AnyLowest = std::variant<Lowest, LowestFull>;
using AnySubscribe = std::variant<Subscribe, SubscribeDeaths>;

/// Cuts a client's text to a length fit for an error message, and quotes it.
std::string quoted(std::string_view text);

class RequestLine {
 public:
  RequestLine();
  ~RequestLine();

  /// The line must come from a LineBuffer, and is not needed afterwards.
  void parse(std::string_view line);
  bool is_batch() const;
  int32 members_left() const;
  /// An estimate of the memory that the parsed line takes.
  int64 held_bytes() const;

  /// Moves on to the next member. If it is no request, this throws, having filled in the id if it
  /// could be read.
  void open_next(RequestEnvelope& envelope);
  /// The open member's `token`, if it has one that is a string.
  std::optional<std::string_view> token() const;
  /// The open member's parameters. Flag names must be among `flags`.
  template <typename Request>
  Request decode(const FlagNames& flags, RequestGuards& guards) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
