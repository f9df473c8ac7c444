// Moves bytes between one socket and its session. It reads only when the session has run all that
// it holds, so a client that sends too fast is held back by TCP itself.
#pragma once

#include "server/net/hub.hpp"
#include "server/service/session.hpp"

namespace lasthit {

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, Socket socket);

  /// `index` is its place in the hub.
  void start(int32 index);
  void take_queued_turn();
  void disk_progressed();
  /// Frees idle buffers, and ends a wait for the token or a farewell that has lasted too long.
  void sweep(Clock::time_point now);
  /// As the hub has counted them.
  int64 held_bytes() const { return held_bytes_; }
  /// Frees its buffers at once. The client is told why, if its socket will take that.
  void evict(const RpcError& reason);
  void flush_and_close();

 private:
  void take_turn(std::string_view input = {});
  void run_session(std::string_view input, Clock::time_point deadline);
  void queue_turn();
  void go_on();
  void wait_to_read();
  void read();
  void write();
  bool may_send();
  void wait_for_disk();
  void count_buffers();
  void close();

  Hub* hub_;
  Socket socket_;
  std::optional<Session> session_;  ///< Empty once it is closed.
  int32 index_ = INDEX_NONE;
  Pause pause_ = Pause::NeedsInput;
  bool waiting_to_read_ = false;
  bool waiting_to_write_ = false;
  bool waiting_for_disk_ = false;
  // The journal positions that the outbox's two buffers reflect.
  uint64 filling_position_ = 0;
  uint64 sending_position_ = 0;
  bool outbox_full_ = false;
  bool queued_ = false;
  bool input_ended_ = false;
  int64 held_bytes_ = 0;
  Clock::time_point opened_ = Clock::now();
  std::optional<Clock::time_point> farewell_ends_;
};

}  // namespace lasthit
