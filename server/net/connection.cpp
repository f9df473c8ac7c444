#include "server/net/connection.hpp"

namespace lasthit {

using namespace std::chrono_literals;

namespace {

// Proxies and load balancers close a connection that has been silent for 30 or 60 s.
constexpr int32 seconds_between_pings = 15;

// Made beforehand, since there may be no memory to make it when it is needed.
const RpcError no_memory(Reason::OutOfMemory, "the server has no memory for this connection");

}  // namespace

Connection::Connection(Loop& loop, std::unique_ptr<Socket> socket, std::unique_ptr<Framing> framing,
                       Service& service, Rights most)
    : loop_(&loop),
      framing_(MoveTemp(framing)),
      socket_(MoveTemp(socket)),
      session_(std::make_unique<Session>(
          service, framing_->framer(), [this] { queue_turn(); }, most)),
      opened_(loop.now()) {}

Connection::Connection(Loop& loop, std::unique_ptr<Socket> socket, Traveller traveller)
    : loop_(&loop),
      framing_(MoveTemp(traveller.framing)),
      socket_(MoveTemp(socket)),
      session_(MoveTemp(traveller.session)),
      pause_(Pause::Moving),
      input_ended_(traveller.input_ended),
      opened_(traveller.opened) {}

void Connection::start(int32 index) {
  index_ = index;
  const bool has_come = std::exchange(pause_, Pause::NeedsMessage) == Pause::Moving;
  if (has_come) session_->arrive([this] { queue_turn(); });
  has_come || framing_->held_bytes() > 0 ? queue_turn() : wait_to_read();
}

void Connection::take_queued_turn() {
  queued_ = false;
  take_turn();
}

void Connection::disk_progressed() {
  waiting_for_disk_ = false;
  queue_turn();
}

void Connection::each_second(TimePoint now) try {
  framing_->shrink();
  session_->shrink();
  if (linger_ends_) {
    if (now >= *linger_ends_) close();
  } else if (!session_->is_trusted() &&
             now - opened_ >= std::chrono::seconds(limits::seconds_before_token)) {
    evict({Reason::TokenLate,
           "the token was not given within 10 s",
           {.limit = limits::seconds_before_token}});
  } else if ((now - opened_) / 1s % 10 == 9 && socket_->has_vanished()) {
    close();
  } else if (++silent_seconds_ >= seconds_between_pings) {
    keep_alive();
  }
} catch (const std::bad_alloc&) {
  evict(no_memory);
}

void Connection::evict(const RpcError& reason) try {
  // The message that says why may have to wait for the disk. That much is spared, but only once.
  const int64 spared = pause_ == Pause::Ended ? 0 : 1'024;
  end_session(&reason);
  write();
  if (session_ && session_->held_bytes() > spared) close();
  await_next();
} catch (const std::bad_alloc&) {
  close();
}

void Connection::wind_down() try {
  end_session(nullptr);
  write();
  if (!session_) return;
  const bool is_busy = framing_->has_closing_handshake() || session_->unsent_bytes() > 0 ||
                       socket_->read(loop_->read_buffer()).bytes > 0;
  is_busy ? await_next() : close();
} catch (const std::bad_alloc&) {
  close();
}

void Connection::flush_and_close() try {
  end_session(nullptr);
  write();
  close();
} catch (const std::bad_alloc&) {
  close();
}

void Connection::take_turn(std::string_view received) {
  if (!session_) return;
  std::optional<TimeSlice> slice = loop_->start_turn(session_->hosted());
  // Once the server is stopping there are no slices, and only a session that has ended goes on.
  if (!slice && pause_ != Pause::Ended) return;
  bool out_of_memory = false;
  try {
    if (pause_ != Pause::Ended) {
      if (!received.empty()) framing_->append(received);
      if (input_ended_) framing_->end_input();
      const Pause pause = run_messages(*slice);
      pause == Pause::Ended ? end_session(nullptr) : void(pause_ = pause);
    }
  } catch (const RpcError& fatal) {
    end_session(&fatal);
  } catch (const std::bad_alloc&) {
    out_of_memory = true;
  }
  session_->hosted().write_journal();
  if (out_of_memory) return evict(no_memory);
  write();
  await_next();
  loop_->limit_buffers();
}

/// At least one if it can, and then until the slice is over.
Pause Connection::run_messages(TimeSlice& slice) {
  for (bool first = true;; first = false) {
    const Pause pause = session_->run(slice);
    if (pause != Pause::NeedsMessage) return pause;
    if (!first && slice.is_over()) return Pause::OutOfTime;
    const std::optional<std::string_view> message = framing_->next(*session_);
    if (message) {
      session_->receive(*message, slice);
    } else if (framing_->has_ended()) {
      end_session(nullptr);
    } else {
      return pause;
    }
  }
}

void Connection::end_session(const RpcError* reason) {
  if (std::exchange(pause_, Pause::Ended) == Pause::Ended) return;
  framing_->drop_input();
  session_->end(reason);
  session_->send_unframed(framing_->last_bytes(reason));
}

void Connection::keep_alive() {
  silent_seconds_ = 0;
  const std::string bytes = framing_->keep_alive_bytes();
  if (bytes.empty() || pause_ == Pause::Ended || session_->unsent_bytes() > 0) return;
  session_->send_unframed(bytes);
  queue_turn();
}

void Connection::queue_turn() {
  if (!std::exchange(queued_, true)) loop_->queue_turn(shared_from_this());
}

/// Arranges whatever the session is waiting for.
void Connection::await_next() {
  if (!session_) return;
  count_buffers();
  const int64 unsent = session_->unsent_bytes();
  const bool was_full = std::exchange(outbox_full_, unsent >= limits::unsent_bytes);
  if (outbox_full_ && !was_full) ++loop_->worker().counters().unread_waits;
  switch (pause_) {
    case Pause::NeedsMessage:
      if (session_->can_catch_up()) queue_turn();
      wait_to_read();
      break;
    case Pause::OutOfTime:
    case Pause::OutboxFull:
      if (!outbox_full_) queue_turn();
      break;
    case Pause::NeedsDisk:
      wait_for_disk();
      break;
    case Pause::OnErrand:
      break;
    case Pause::Moving:
      move_on();
      break;
    case Pause::Ended:
      // Closing with unread input resets the connection, and the client may lose the last message.
      // So its input is read and dropped, for a while, until it hangs up.
      if (!input_ended_) {
        if (!linger_ends_) linger_ends_ = loop_->now() + 3s;
        if (unsent == 0) socket_->end_writing();
        wait_to_read();
      } else if (unsent == 0) {
        close();
      }
      break;
  }
}

void Connection::wait_to_read() {
  if (std::exchange(waiting_to_read_, true)) return;
  socket_->when_readable([self = shared_from_this()] {
    self->waiting_to_read_ = false;
    if (self->session_) self->read();
  });
}

void Connection::read() {
  const std::span<char> buffer = loop_->read_buffer();
  const auto [bytes, state] = socket_->read(buffer);
  if (state == Transfer::State::Broken) return close();
  input_ended_ = state == Transfer::State::Ended;
  take_turn({buffer.data(), bytes});
}

void Connection::write() {
  while (!waiting_to_write_) {
    const auto [gate, bytes] = session_->output();
    if (gate == Gate::Shut) return close();
    if (gate == Gate::Waiting) wait_for_disk();
    if (bytes.empty()) return;
    silent_seconds_ = 0;
    const Transfer sent = socket_->write(bytes);
    // If it is broken nobody will read the replies, but the requests that have arrived still run.
    session_->mark_sent(sent.state == Transfer::State::Open ? sent.bytes : bytes.size());
    waiting_to_write_ = sent.state == Transfer::State::Open && sent.bytes == 0;
    if (!waiting_to_write_) continue;
    socket_->when_writable([self = shared_from_this()] {
      self->waiting_to_write_ = false;
      if (self->session_) self->write();
      self->await_next();
    });
  }
}

void Connection::wait_for_disk() {
  if (!std::exchange(waiting_for_disk_, true)) loop_->wait_for_disk(shared_from_this());
}

void Connection::count_buffers() {
  const int64 held = session_ ? framing_->held_bytes() + session_->held_bytes() : 0;
  if (held == held_bytes_) return;
  const int64 before = std::exchange(held_bytes_, held);
  if (const int64 rise = (has_ticket() ? held : 0) - ticket_bytes_; rise != 0) {
    ticket_bytes_ += rise;
    loop_->worker().usage().tickets_buffer_bytes += rise;
  }
  loop_->count_buffers(before, held, claim());
}

int64 Connection::claim() const {
  constexpr int64 worth_closing = 4'096;
  constexpr int64 beyond_any_size = int64{1} << 50;
  return held_bytes_ + (ticket_bytes_ > worth_closing ? beyond_any_size : 0);
}

/// Jobs that wait on this connection stay with this thread, and find it closed.
void Connection::move_on() {
  const Worker& destination = session_->depart();
  Traveller traveller{socket_->release(), MoveTemp(framing_), MoveTemp(session_), opened_,
                      input_ended_};
  socket_.reset();
  count_buffers();
  loop_->forget(index_);
  loop_->send(MoveTemp(traveller), destination);
}

void Connection::close() {
  if (!session_) return;
  session_.reset();
  socket_.reset();
  framing_->drop_input();
  count_buffers();
  loop_->forget(index_);
}

}  // namespace lasthit
