// One connection's side of the protocol: whole messages in, whole messages out. It knows no socket
// and no framing, and holds the one durability gate: see output().
#pragma once

#include "server/rpc/outbox.hpp"
#include "server/rpc/service.hpp"

namespace lasthit {

/// Why Session::run returned.
enum class Pause : uint8 {
  NeedsMessage,
  OutOfTime,
  OutboxFull,  ///< Its requests wait until the client reads.
  NeedsDisk,   ///< It waits for a snapshot or a sync.
  Ended,       ///< It runs nothing more.
};

/// What stands between a session's messages and its socket.
enum class Gate : uint8 {
  Open,
  Waiting,  ///< The journal does not yet have all that they tell of.
  Shut,     ///< It never will.
};

struct Output {
  Gate gate = Gate::Open;
  std::string_view bytes;  ///< Empty unless the gate is open.
};

class Session {
 public:
  /// `wake` is called when a tick has added messages, or has left some to catch up on.
  /// No token gives it more than `most`. For Read, the caller has asked Service::admit_reader.
  Session(Service& service, Framer framer, Job wake = {}, Rights most = Rights::Write);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Takes a request or a batch, once run has asked for one. The parser may read up to 64 bytes
  /// past the text.
  void receive(std::string_view message, TimeSlice& slice);
  /// Runs the message in hand: at least one member of it, and then until the slice is over.
  /// Throws RpcError if the token makes it one reader too many; the caller should end it.
  Pause run(TimeSlice& slice);
  /// Runs nothing more. If there is a reason, the client is told.
  void end(const RpcError* reason = nullptr);

  /// Queues bytes that are the framing's own, behind the messages so far.
  void send_unframed(std::string_view bytes) { outbox_.add_unframed(bytes); }
  /// What may be sent now. Nothing leaves before the journal has what it tells of.
  Output output();
  void mark_sent(std::size_t bytes) { outbox_.mark_sent(bytes); }
  int64 unsent_bytes() const { return outbox_.unsent_bytes(); }

  /// Whether it has given the token, or needs none.
  bool is_trusted() const { return trusted_; }
  /// Whether run would add notifications.
  bool can_catch_up() const { return subscriber_.can_catch_up(); }
  /// What its buffers hold. Their slack is not counted, and lasts until shrink.
  int64 held_bytes() const;
  /// Gives back the memory that is not in use.
  void shrink();

 private:
  void refuse_message(const RpcError& error);
  void run_member(TimeSlice& slice);
  void answer(Bytes& out, int64 room, TimeSlice& slice);
  void open_member(RequestEnvelope& envelope);
  void accept_token();
  void become_reader();
  bool must_wait_for_sync() const;
  bool is_waiting() const;
  void dispatch(const RequestEnvelope& envelope, Bytes& out, int64 room, TimeSlice& slice,
                bool tells_only_safe);
  void finish_save(uint64 snapshot, Bytes& out);
  void finish_message();

  Service* service_;
  Outbox outbox_;
  Subscriber subscriber_;
  bool trusted_;
  bool is_reader_ = false;
  bool ended_ = false;

  // The message in hand. A batch stays here between turns, and its replies gather apart from the
  // outbox, which holds whole messages only.
  std::unique_ptr<RequestReader> message_;
  int64 message_bytes_ = 0;
  std::size_t method_ = 0;  ///< Of the member in hand, from find_method.
  Bytes batch_replies_;
  bool batch_overflowed_ = false;
  /// A member that waits for the disk: `save` for its snapshot, or a status for its revision.
  struct Pending {
    RequestEnvelope envelope;
    std::optional<uint64> snapshot;
    uint64 revision = 0;
  };
  std::optional<Pending> pending_;
};

}  // namespace lasthit
