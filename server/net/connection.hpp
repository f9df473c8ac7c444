// Moves bytes between one socket and its session. It reads only when the session has run all that
// it holds, so a client that sends too fast is held back by TCP itself.
#pragma once

#include "server/net/loop.hpp"

namespace lasthit {

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Loop& loop, std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
             Service& service, Rights most);
  /// For one that has come from another world.
  Connection(Loop& loop, std::unique_ptr<Socket> socket, Traveller traveller);

  /// `index` is its place in the loop.
  void start(int32 index);
  void take_queued_turn();
  void disk_progressed();
  /// Frees idle buffers, and closes it if a wait for the token or a hang-up has lasted too long.
  /// Breaks a long silence, if its framing has a way to.
  void each_second(TimePoint now);
  /// To be evicted. It goes by the bytes that it holds, but tickets come first.
  int64 claim() const;
  bool has_ticket() const { return session_ && session_->has_ticket(); }
  /// Frees its buffers at once. The client is told why, if its socket will take that.
  void evict(const RpcError& reason);
  /// Runs nothing more. It closes at once if that can lose no message, and otherwise when the
  /// client has read them all and hung up.
  void wind_down();
  void flush_and_close();

 private:
  void take_turn(std::string_view received = {});
  Pause run_messages(TimeSlice& slice);
  void end_session(const RpcError* reason);
  void keep_alive();
  void queue_turn();
  void await_next();
  void wait_to_read();
  void read();
  void write();
  void wait_for_disk();
  void count_buffers();
  void move_on();
  void close();

  Loop* loop_;
  std::unique_ptr<Framing> framing_;
  std::unique_ptr<Socket> socket_;  ///< These two are empty once it is closed, or has moved on.
  std::unique_ptr<Session> session_;
  int32 index_ = INDEX_NONE;
  Pause pause_ = Pause::NeedsMessage;
  bool waiting_to_read_ = false;
  bool waiting_to_write_ = false;
  bool waiting_for_disk_ = false;
  bool outbox_full_ = false;
  bool queued_ = false;
  bool input_ended_ = false;
  int32 silent_seconds_ = 0;  ///< Since it last wrote.
  int64 held_bytes_ = 0;      ///< These two are as the loop has counted them.
  int64 ticket_bytes_ = 0;
  TimePoint opened_;
  std::optional<TimePoint> linger_ends_;
};

}  // namespace lasthit
