// Reads one message as a request or a batch: first each member's envelope, then its parameters as a
// typed request. Whatever breaks the protocol is thrown as an RpcError that names the place. One
// reader can read many messages, and then allocates nothing for their syntax.
#pragma once

#include <lasthit/proto/error.hpp>
#include <lasthit/proto/messages.hpp>
#include <memory>

namespace lasthit {

/// Its views last until the next member is opened.
struct RequestEnvelope {
  std::string_view id = "null";  ///< As JSON text.
  bool is_notification = false;
  std::string_view method;
};

class RequestReader {
 public:
  RequestReader();
  ~RequestReader();

  /// The parser may read up to 64 bytes past the text, which is not needed afterwards.
  void parse(std::string_view text);
  bool is_batch() const;
  int32 members_left() const;
  /// What the parser has room for, which is at least the longest text so far.
  int64 longest_text() const;
  /// The parser's index takes up to 4 bytes for each byte of text, and its tape up to 8.
  int64 held_bytes() const { return 12 * longest_text(); }

  /// Moves on to the next member. If it is no request, this throws, having filled in the id if it
  /// could be read.
  void open_next(RequestEnvelope& envelope);
  /// The open member's `token`, if it has one that is a string.
  std::optional<std::string_view> token() const;
  /// The open member's parameters. `method` is what find_method gave for it.
  detail::Requests::Any decode(std::size_t method, const FlagNames& known_flags,
                               Guards& guards) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
