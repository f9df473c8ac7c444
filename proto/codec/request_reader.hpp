// Reads one message as a request or a batch: first each member's envelope, then its parameters as a
// typed request. Whatever breaks the protocol is thrown as an RpcError that names the place. One
// reader can read many messages, and then allocates nothing for their syntax.
// It gives the quick reader the first try.
#pragma once

#include <lasthit/proto/error.hpp>

#include "proto/codec/quick_reader.hpp"

namespace lasthit {

/// Its views last until the next member is opened.
struct RequestEnvelope {
  std::string_view id = "null";  ///< As JSON text.
  bool is_notification = false;
  std::string_view method;
  std::size_t row = methods.size();  ///< As find_method gives it.
};

class RequestReader {
 public:
  RequestReader();
  ~RequestReader();

  /// The parser may read up to 64 bytes past the text, which is not needed afterwards.
  void parse(std::string_view text);
  /// The same, without the quick reader.
  void parse_strictly(std::string_view text);
  bool is_batch() const { return is_batch_; }
  int32 members_left() const { return members_left_; }
  /// What the parsers have room for, which is at least the longest text so far.
  int64 longest_text() const;
  /// Each reader takes up to 12 bytes for each byte of text.
  int64 held_bytes() const;

  /// Moves on to the next member. If it is no request, this throws, having filled in the id if it
  /// could be read.
  void open_next(RequestEnvelope& envelope);
  /// The open member's `token`, if it has one that is a string.
  std::optional<std::string_view> token() const;
  /// The request, if the quick reader has taken it. That spares the caller a `storage`.
  const RequestPointer* take_decoded(Guards& guards) const {
    if (quick_ == nullptr) return nullptr;
    if (quick_->guards.once || quick_->guards.epoch) guards = MoveTemp(quick_->guards);
    return &quick_->request;
  }
  /// The open member's parameters, which lie in the reader or in `storage`. `method` is its row.
  RequestPointer decode(std::size_t method, const FlagNames& known_flags, Guards& guards,
                        Requests::Any& storage) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  QuickReader quick_reader_;
  QuickRequest* quick_ = nullptr;  ///< Set if the quick reader has taken the message.
  bool is_batch_ = false;
  int32 members_left_ = 0;
};

}  // namespace lasthit
