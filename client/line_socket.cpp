#include "client/line_socket.hpp"

#include <array>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <lasthit/client/errors.hpp>
#include <utility>

#include "client/lookup.hpp"
#include "proto/keep_alive.hpp"

namespace lasthit {

namespace {

using asio::ip::tcp;

constexpr std::chrono::seconds pause_between_peer_checks{1};

std::string cannot_connect(const Address& address, const std::string& why) {
  return "cannot connect to " + to_string(address) + ": " + why;
}

}  // namespace

struct LineSocket::State {
  Address address;
  std::shared_future<Endpoints> lookup;  ///< Valid until the handshake begins.
  std::optional<asio::error_code> handshake;
  Deadline step_began = Deadline::clock::now();
  bool connected = false;

  std::string failure;  ///< Why the connection is over; empty while it lasts.

  std::string queued;
  std::string in_flight;  ///< Asio's, while it is not empty.

  std::array<char, std::size_t{64} * 1024> chunk{};
  bool reading = false;
  std::string received;
  std::size_t taken = 0;     ///< The bytes of `received` that were handed out as lines.
  std::size_t searched = 0;  ///< There is no LF between `taken` and here.

  asio::io_context context{1};
  tcp::socket socket{context};

  /// Runs one completion handler, unless the deadline comes first.
  bool run_one(Deadline deadline) {
    if (context.stopped()) context.restart();
    return context.run_one_until(deadline) > 0;
  }

  void start_both_ways() {
    if (!failure.empty()) throw ConnectionError(failure);
    if (context.stopped()) context.restart();
    start_writing();
    start_reading();
  }

  void start_writing() {
    if (!in_flight.empty() || queued.empty()) return;
    in_flight.swap(queued);
    // A failed write stays in flight for good. The read reports the failure, after it has taken in
    // the server's last words.
    asio::async_write(socket, asio::buffer(in_flight), [this](asio::error_code error, std::size_t) {
      if (!error) in_flight.clear();
    });
  }

  void start_reading() {
    if (std::exchange(reading, true)) return;
    socket.async_read_some(asio::buffer(chunk), [this](asio::error_code error, std::size_t bytes) {
      reading = false;
      received.append(chunk.data(), bytes);
      if (error == asio::error::eof) {
        failure = "the server closed the connection";
      } else if (error) {
        failure = "the connection was lost: " + error.message();
      }
    });
  }
};

LineSocket::LineSocket(const Address& address) try : state_(std::make_unique<State>()) {
  state_->address = address;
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
    if (!state.run_one(deadline) && state.context.poll_one() == 0) return false;
  }
  if (*state.handshake) throw asio::system_error(*state.handshake);
  state.socket.set_option(tcp::no_delay(true));
  client_keep_alive.apply_to(state.socket.native_handle());
  state.connected = true;
  return true;
} catch (const asio::system_error& error) {
  throw ConnectionError(cannot_connect(state_->address, error.code().message()));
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
  State& state = *state_;
  const std::size_t end = state.received.find('\n', state.searched);
  if (end == std::string::npos) {
    state.received.erase(0, std::exchange(state.taken, 0));
    state.searched = state.received.size();
    if (std::ssize(state.received) > limits::reply_bytes + 1) {
      fail("the server sent a line of more than 64 MiB");
    }
    return std::nullopt;
  }
  state.searched = end + 1;
  const std::size_t start = std::exchange(state.taken, end + 1);
  return std::string_view(state.received).substr(start, end - start);
}

bool LineSocket::wait(Deadline deadline) {
  state_->start_both_ways();
  do {
    const Deadline next_check = Deadline::clock::now() + pause_between_peer_checks;
    if (state_->run_one(std::min(deadline, next_check))) return true;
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

void LineSocket::check_peer() {
  if (client_keep_alive.has_vanished(state_->socket.native_handle())) {
    fail("the connection was lost: the server's host does not answer");
  }
}

void LineSocket::fail(const std::string& why) {
  State& state = *state_;
  state.failure = why;
  state.received.clear();
  state.taken = state.searched = 0;
  asio::error_code ignored;
  state.socket.close(ignored);
  throw ConnectionError(why);
}

}  // namespace lasthit
