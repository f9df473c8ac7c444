// Reads the lines that a server sends. It knows nothing of sockets.
#pragma once

#include <lasthit/proto/error.hpp>
#include <lasthit/proto/messages.hpp>
#include <memory>
#include <string_view>

namespace lasthit {

/// A line that no lasthit server would send.
class MalformedReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a line says of itself. A notification has no id and no error.
struct Envelope {
  std::optional<uint64> id;
  std::optional<RpcError> error;
  std::string_view method;             ///< A notification's. It lasts until the next line is read.
  std::optional<uint64> subscription;  ///< A notification's.
};

/// Holds one line at a time, and keeps its buffers between lines. Any method may throw
/// MalformedReply. Members that it does not know are ignored.
class ReplyReader {
 public:
  ReplyReader();
  ~ReplyReader();
  ReplyReader(const ReplyReader&) = delete;
  ReplyReader& operator=(const ReplyReader&) = delete;

  /// Copies `line`, in place of the one before.
  Envelope read(std::string_view line);

  /// The line's result, as the answer to a Request.
  template <typename Request>
  typename Request::Result result() const {
    typename Request::Result typed;
    read_result(detail::Requests::pointer_to(typed));
    return typed;
  }
  void read_result(detail::Requests::ResultPointer result) const;
  /// The line's params, as one of the notices.
  template <typename Notice>
  Notice notice() const;
  /// The newest tick and death that the line tells of; 0 for none.
  Moment moment() const;
  /// The line's result, byte for byte.
  std::string result_json();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
