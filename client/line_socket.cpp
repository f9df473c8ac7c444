#include "client/line_socket.hpp"

#include <fcntl.h>

#include <array>
#include <asio/connect.hpp>
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <lasthit/client/errors.hpp>
#include <utility>

#include "client/lookup.hpp"
#include "proto/codec/line_buffer.hpp"
#include "proto/keep_alive.hpp"

namespace lasthit {

namespace {

using asio::ip::tcp;

constexpr std::chrono::seconds pause_between_peer_checks{1};

std::string cannot_connect(const Address& address, const std::string& why) {
  return "cannot connect to " + to_string(address) + ": " + why;
}

}  // namespace

struct EventLoop::State {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> never_stops{context.get_executor()};
  /// Unlike the context's own time-outs, a timer is finer than a millisecond.
  asio::steady_timer alarm{context};
};

EventLoop::EventLoop() : state_(std::make_shared<State>()) {}

void EventLoop::run(Deadline until, std::size_t most_events) {
  if (until > Deadline::clock::now()) {
    if (state_->alarm.expiry() != until) {
      state_->alarm.expires_at(until);
      state_->alarm.async_wait([](asio::error_code) {});
    }
    state_->context.run_one();
  }
  while (most_events > 0 && state_->context.poll_one() > 0) --most_events;
}

struct LineSocket::State {
  Address address;
  EventLoop loop;
  asio::io_context& context = loop.state_->context;
  tcp::socket socket{context};

  std::shared_future<Endpoints> lookup;  ///< Valid until the handshake begins.
  std::optional<asio::error_code> handshake;
  Deadline step_began = Deadline::clock::now();
  bool connected = false;

  std::string failure;  ///< Why the connection is over; empty while it lasts.

  std::string queued;
  std::string in_flight;  ///< Asio's, while it is not empty.

  std::array<char, std::size_t{32} * 1024> chunk{};
  bool reading = false;
  LineBuffer lines;
  std::function<void()> on_arrival;

  void start_both_ways() {
    if (failure.empty()) start_writing();
    start_reading();
  }

  void start_writing() {
    if (!in_flight.empty() || queued.empty()) return;
    in_flight.swap(queued);
    // A failed write stays in flight for good. The read reports the failure, after it has taken in
    // the server's last words.
    asio::async_write(socket, asio::buffer(in_flight), [this](asio::error_code error, std::size_t) {
      if (error) return;
      in_flight.clear();
      start_writing();
    });
  }

  void start_reading() {
    if (!failure.empty()) throw ConnectionError(failure);
    if (std::exchange(reading, true)) return;
    socket.async_read_some(asio::buffer(chunk), [this](asio::error_code error, std::size_t bytes) {
      reading = false;
      lines.append({chunk.data(), bytes});
      if (error == asio::error::eof) {
        failure = "the server closed the connection";
      } else if (error) {
        failure = "the connection was lost: " + error.message();
      }
      if (!on_arrival) return;
      on_arrival();
      start_reading();
    });
  }
};

LineSocket::LineSocket(const Address& address, const EventLoop* shared) try
    : state_(new State{address, shared == nullptr ? EventLoop() : *shared}) {
  state_->lookup = look_up(address);
} catch (const std::system_error& error) {
  throw ConnectionError(cannot_connect(address, error.what()));
}

LineSocket::~LineSocket() = default;

bool LineSocket::connect(Deadline deadline) try {
  State& state = *state_;
  if (state.lookup.valid()) {
    if (state.lookup.wait_until(deadline) != std::future_status::ready) return false;
    asio::async_connect(
        state.socket, state.lookup.get(),
        [&state](asio::error_code error, const tcp::endpoint&) { state.handshake = error; });
    state.lookup = {};
    state.step_began = Deadline::clock::now();
  }
  while (!state.handshake) {
    if (state.context.run_one_until(deadline) == 0 && state.context.poll_one() == 0) return false;
  }
  if (*state.handshake) throw asio::system_error(*state.handshake);
  state.socket.set_option(tcp::no_delay(true));
  // A program that the game starts must not inherit the connection, or the rights of its token.
  ::fcntl(state.socket.native_handle(), F_SETFD, FD_CLOEXEC);
  client_keep_alive.apply_to(state.socket.native_handle());
  state.connected = true;
  return true;
} catch (const asio::system_error& error) {
  // Asio's own category of system errors equals no std::errc.
  const bool is_errno = error.code().category() == asio::system_category();
  throw ConnectionError(
      cannot_connect(state_->address, error.code().message()),
      is_errno ? std::error_code(error.code().value(), std::generic_category()) : error.code());
}

bool LineSocket::connected() const { return state_->connected; }

Deadline LineSocket::step_began() const { return state_->step_began; }

void LineSocket::give_up_connecting() const {
  const char* const why = state_->lookup.valid() ? "looking up the host timed out" : "timed out";
  throw TimeoutError(cannot_connect(state_->address, why));
}

void LineSocket::queue(std::string_view bytes) { state_->queued += bytes; }

bool LineSocket::has_unsent() const {
  return !state_->queued.empty() || !state_->in_flight.empty();
}

std::optional<std::string_view> LineSocket::take_line() {
  const std::optional<std::string_view> line = state_->lines.next();
  if (!line && state_->lines.unfinished_bytes() > limits::reply_bytes) {
    fail("the server sent a line of more than 64 MiB");
  }
  return line;
}

bool LineSocket::wait(Deadline deadline) {
  state_->start_both_ways();
  do {
    const Deadline next_check = Deadline::clock::now() + pause_between_peer_checks;
    if (state_->context.run_one_until(std::min(deadline, next_check)) > 0) return true;
    check_peer();
  } while (Deadline::clock::now() < deadline);
  return false;
}

bool LineSocket::poll() {
  state_->start_both_ways();
  if (state_->context.poll_one() > 0) return true;
  check_peer();
  return false;
}

void LineSocket::start_reading(std::function<void()> on_arrival) {
  state_->on_arrival = std::move(on_arrival);
  state_->start_reading();
}

void LineSocket::start_writing() { state_->start_writing(); }

void LineSocket::check_peer() {
  if (client_keep_alive.has_vanished(state_->socket.native_handle())) {
    fail("the connection was lost: the server's host does not answer");
  }
}

void LineSocket::fail(const std::string& why) {
  State& state = *state_;
  state.failure = why;
  state.lines = {};
  asio::error_code ignored;
  state.socket.close(ignored);
  throw ConnectionError(why);
}

}  // namespace lasthit
