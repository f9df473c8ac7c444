// One connection's side of the protocol: whole messages in, whole messages out. It knows no socket
// and no framing, and holds the one durability gate: see output().
//
// It lives on the thread of its world. To change worlds it waits until all that it has been told is
// safe, and its connection then carries it over.
#pragma once

#include "server/rpc/credentials.hpp"
#include "server/rpc/line_limit.hpp"

namespace lasthit {

/// Why Session::run returned.
enum class Pause : uint8 {
  NeedsMessage,
  OutOfTime,
  OutboxFull,  ///< Its requests wait until the client reads.
  NeedsDisk,   ///< It waits for a sync.
  OnErrand,    ///< It waits for the directory, and will be woken.
  Moving,      ///< It must `depart`, and `arrive` on the thread that this names.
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

class Session final : private HostedWorld::Resident {
 public:
  /// It starts in the default world. `wake` is called when it has something new to do or to send.
  /// `most` is as for Credentials.
  Session(Host& host, Framer framer, Job wake = {}, Rights most = Rights::Write);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Takes a request or a batch, once run has asked for one. The parser may read up to 64 bytes
  /// past the text.
  void receive(std::string_view message, TimeSlice& slice);
  /// Runs the message in hand: at least one member of it, and then until the slice is over.
  /// Throws RpcError if it is one guest too many, or its ticket has ended; the caller should end
  /// it.
  Pause run(TimeSlice& slice);
  /// Runs nothing more. If there is a reason, the client is told.
  void end(const RpcError* reason = nullptr);
  Worker& depart();
  void arrive(Job wake);
  HostedWorld& hosted() const { return *world_; }

  /// Queues bytes that are the framing's own, behind the messages so far.
  void send_unframed(std::string_view bytes) { outbox_.add_unframed(bytes); }
  /// What may be sent now. Nothing leaves before the journal has what it tells of.
  Output output();
  void mark_sent(std::size_t bytes) { outbox_.mark_sent(bytes); }
  int64 unsent_bytes() const { return outbox_.unsent_bytes(); }

  /// Whether it has given the token, or needs none.
  bool is_trusted() const { return credentials_.rights() != Rights::None; }
  bool has_ticket() const { return credentials_.rights() == Rights::Ticket; }
  LineLimit line_limit() const { return line_limit_for(credentials_.rights()); }
  /// Whether run would add notifications.
  bool can_catch_up() const { return subscriber_ && subscriber_->can_catch_up(); }
  /// What its buffers hold. Their slack is not counted, and lasts until shrink.
  int64 held_bytes() const;
  /// Gives back the memory that is not in use.
  void shrink();

 private:
  /// The session and the directory share it. Only the session's thread touches it.
  struct Awaited {
    std::optional<Outcome> outcome;
    Job wake;
  };
  /// A member that cannot be answered yet. It waits for an errand, or with none, it runs once this
  /// revision is safe.
  struct Pending {
    RequestEnvelope envelope;
    std::shared_ptr<Awaited> errand;
    uint64 revision = 0;
  };

  void look_around() override;
  void enter_world();
  void leave_world();
  void move_to(WorldHandle destination, bool is_nowhere);
  std::optional<Pause> wait_or_move();

  void refuse_message(const RpcError& error);
  void run_member(TimeSlice& slice);
  void answer(Bytes& out, int64 room, TimeSlice& slice);
  void count_failure(const RpcError& error);
  void open_member(RequestEnvelope& envelope);
  void admit_member(const RequestEnvelope& envelope) const;
  bool must_wait_for_sync() const;
  Call call_for(Bytes& out, int64 room, TimeSlice& slice);
  void dispatch(const RequestEnvelope& envelope, Call& call, bool tells_only_safe);
  void await(const RequestEnvelope& envelope, const Errand& errand);
  void finish_message();
  Worker& worker() const { return world_->worker(); }

  Host* host_;
  Credentials credentials_;
  Job wake_;
  Outbox outbox_;
  WorldHandle world_;
  WorldHandle destination_;               ///< Set until it has arrived there.
  bool is_nowhere_ = false;               ///< As in Call.
  std::optional<Subscriber> subscriber_;  ///< While it is a resident of its world.
  std::optional<Id> entered_as_;
  FileInTransit transfer_;
  bool ended_ = false;

  // The message in hand. A batch stays here between turns, and its replies gather apart from the
  // outbox, which holds whole messages only.
  std::unique_ptr<RequestReader> message_;
  int64 message_bytes_ = 0;
  std::size_t method_ = 0;  ///< Of the member in hand, from find_method.
  Bytes batch_replies_;
  bool batch_overflowed_ = false;
  std::optional<Pending> pending_;
};

}  // namespace lasthit
