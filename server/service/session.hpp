// One connection's side of the protocol, without the socket: bytes in, bytes out.
#pragma once

#include "proto/codec/line_buffer.hpp"
#include "server/service/outbox.hpp"
#include "server/service/service.hpp"

namespace lasthit {

/// Why Session::run returned.
enum class Pause : uint8 {
  NeedsInput,
  OutOfTime,
  OutboxFull,  ///< Its requests wait until the client reads.
  Saving,      ///< It waits for a snapshot.
  Finished,    ///< The input has ended and all of it is answered.
  Expelled,    ///< The last line in the outbox says why.
};

class Session {
 public:
  explicit Session(Service& service);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  void receive(std::string_view bytes) { input_.append(bytes); }
  void end_input();
  /// Runs requests in order: at least one if it can, and then until about the deadline.
  Pause run(Clock::time_point deadline);
  /// Tells the client why, and runs nothing more.
  void expel(const RpcError& reason);

  Outbox& outbox() { return outbox_; }
  Subscriber& subscriber() { return subscriber_; }
  /// Whether it has given the token, or needs none.
  bool is_trusted() const { return trusted_; }
  /// What its buffers hold. Their slack is not counted, and lasts until shrink.
  int64 held_bytes() const;
  /// Gives back the memory that is not in use.
  void shrink();

 private:
  bool open_next_line();
  void open(std::string_view line);
  void refuse_line(const RpcError& error);
  void run_member();
  void answer(Bytes& out, int64 room);
  void open_member(RequestEnvelope& envelope);
  void check_token();
  void dispatch(const RequestEnvelope& envelope, Bytes& out, int64 room);
  void finish_save(Bytes& out);
  void finish_line();
  bool is_past(Clock::time_point deadline);

  Service* service_;
  LineBuffer input_;
  Outbox outbox_;
  Subscriber subscriber_;
  bool trusted_;
  bool input_ended_ = false;
  bool expelled_ = false;
  int64 untimed_work_ = 0;  ///< In bytes of input, since the clock was last read.

  // The line in hand. A batch stays here between turns, and its replies gather apart from the
  // outbox, which holds whole lines only.
  std::unique_ptr<RequestLine> line_;
  int64 line_bytes_ = 0;
  int32 method_ = 0;  ///< Of the member in hand, as an index of Counters::by_method.
  Bytes batch_replies_;
  bool batch_overflowed_ = false;
  struct PendingSave {
    RequestEnvelope envelope;
    uint64 snapshot = 0;
  };
  std::optional<PendingSave> save_;
};

}  // namespace lasthit
