#include "server/net/connection.hpp"

#include <lasthit/proto/limits.hpp>

#include "proto/keep_alive.hpp"

namespace lasthit {

using namespace std::chrono_literals;

namespace {

// Made beforehand, since there may be no memory to make it when it is needed.
const RpcError no_memory(Limit::Memory, "the server has no memory for this connection");

}  // namespace

Connection::Connection(Hub& hub, Socket socket)
    : hub_(&hub), socket_(MoveTemp(socket)), session_(std::in_place, hub.service()) {}

void Connection::start(int32 index) {
  index_ = index;
  std::error_code ignored;  // A socket that is already dead fails again at the first read.
  socket_.non_blocking(true, ignored);
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  server_keep_alive.apply_to(socket_.native_handle());
  session_->subscriber().on_notice([this] { queue_turn(); });
  wait_to_read();
}

void Connection::take_queued_turn() {
  queued_ = false;
  take_turn();
}

void Connection::disk_progressed() {
  waiting_for_disk_ = false;
  queue_turn();
}

void Connection::sweep(Clock::time_point now) try {
  session_->shrink();
  if (farewell_ends_) {
    if (now >= *farewell_ends_) close();
  } else if (!session_->is_trusted() &&
             now - opened_ >= std::chrono::seconds(limits::seconds_before_token)) {
    evict({ErrorCode::BadToken, "the token was not given within 10 s"});
  } else if ((now - opened_) / 1s % 10 == 9 &&  // One sweep in ten, as it costs a system call.
             server_keep_alive.has_vanished(socket_.native_handle())) {
    close();
  }
} catch (const std::bad_alloc&) {
  evict(no_memory);
}

void Connection::evict(const RpcError& reason) try {
  // The line that says why may have to wait for the disk. That much is spared, but only once.
  const int64 spared = std::exchange(pause_, Pause::Expelled) == Pause::Expelled ? 0 : 1'024;
  session_->expel(reason);
  write();
  if (session_ && session_->held_bytes() > spared) close();
  go_on();
} catch (const std::bad_alloc&) {
  close();
}

void Connection::flush_and_close() {
  write();
  close();
}

void Connection::take_turn(std::string_view input) {
  const Clock::time_point deadline = hub_->start_turn();
  if (!session_) return;
  const bool had_failed = hub_->service().storage_failed();
  bool out_of_memory = false;
  try {
    run_session(input, deadline);
  } catch (const std::bad_alloc&) {
    out_of_memory = true;
  }
  if (!had_failed) filling_position_ = hub_->service().write_journal();
  if (out_of_memory) return evict(no_memory);
  write();
  go_on();
  hub_->limit_buffers();
}

void Connection::run_session(std::string_view input, Clock::time_point deadline) {
  if (pause_ == Pause::Expelled) return;
  if (!input.empty()) session_->receive(input);
  if (input_ended_) session_->end_input();
  pause_ = session_->run(deadline);
}

void Connection::queue_turn() {
  if (!std::exchange(queued_, true)) hub_->queue_turn(shared_from_this());
}

/// Arranges whatever the session is waiting for.
void Connection::go_on() {
  if (!session_) return;
  count_buffers();
  const int64 unsent = session_->outbox().unsent_bytes();
  const bool was_full = std::exchange(outbox_full_, unsent >= limits::unsent_bytes);
  if (outbox_full_ && !was_full) ++hub_->service().counters().unread_waits;
  switch (pause_) {
    case Pause::NeedsInput:
      if (session_->subscriber().can_catch_up()) queue_turn();
      wait_to_read();
      break;
    case Pause::OutOfTime:
    case Pause::OutboxFull:
      if (!outbox_full_) queue_turn();
      break;
    case Pause::Saving:
      wait_for_disk();
      break;
    case Pause::Finished:
    case Pause::Expelled:
      // Closing with unread input resets the connection, and the client may lose the last line.
      // So an expelled client's input is read and dropped, for a while, until it hangs up.
      if (!input_ended_) {
        if (!farewell_ends_) farewell_ends_ = Clock::now() + 3s;
        std::error_code ignored;
        if (unsent == 0) socket_.shutdown(Socket::shutdown_send, ignored);
        wait_to_read();
      } else if (unsent == 0) {
        close();
      }
      break;
  }
}

void Connection::wait_to_read() {
  if (std::exchange(waiting_to_read_, true)) return;
  socket_.async_wait(Socket::wait_read, [self = shared_from_this()](std::error_code /*error*/) {
    self->waiting_to_read_ = false;
    if (self->session_) self->read();
  });
}

void Connection::read() {
  const std::span<char> buffer = hub_->read_buffer();
  std::error_code error;
  const std::size_t bytes = socket_.read_some(asio::buffer(buffer.data(), buffer.size()), error);
  input_ended_ = error == asio::error::eof;
  if (error && !input_ended_ && error != asio::error::would_block) {
    close();
    return;
  }
  take_turn({buffer.data(), bytes});
}

void Connection::write() {
  Outbox& outbox = session_->outbox();
  while (!waiting_to_write_ && may_send()) {
    std::error_code error;
    outbox.mark_sent(socket_.write_some(asio::buffer(outbox.sending()), error));
    if (error == asio::error::would_block) {
      waiting_to_write_ = true;
      socket_.async_wait(Socket::wait_write,
                         [self = shared_from_this()](std::error_code /*error*/) {
                           self->waiting_to_write_ = false;
                           if (self->session_) self->write();
                           self->go_on();
                         });
    } else if (error) {
      // Nobody will read the replies, but the requests that have arrived still run.
      outbox.mark_sent(outbox.sending().size());
    }
  }
}

/// Whether the outbox has bytes that the journal has caught up with. Closes if it never will.
bool Connection::may_send() {
  Service& service = hub_->service();
  Outbox& outbox = session_->outbox();
  if (outbox.sending().empty()) {
    if (!outbox.turn_over()) return false;
    // A tick may have added notifications since the last turn.
    sending_position_ = std::max(filling_position_, service.published_position());
  }
  if (service.is_safe(sending_position_)) return true;
  if (service.storage_failed()) {
    close();
  } else {
    wait_for_disk();
  }
  return false;
}

void Connection::wait_for_disk() {
  if (!std::exchange(waiting_for_disk_, true)) hub_->wait_for_disk(shared_from_this());
}

void Connection::count_buffers() {
  const int64 held = session_ ? session_->held_bytes() : 0;
  hub_->count_buffers(std::exchange(held_bytes_, held), held);
}

void Connection::close() {
  if (!session_) return;
  session_.reset();
  count_buffers();
  std::error_code ignored;
  socket_.close(ignored);
  hub_->forget(index_);
}

}  // namespace lasthit
