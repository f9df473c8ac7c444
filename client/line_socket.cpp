#include "client/line_socket.hpp"

#include <array>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <lasthit/client/errors.hpp>
#include <utility>

namespace lasthit {

namespace {

using asio::ip::tcp;

std::string cannot_connect(const Address& address, const std::string& why) {
  return "cannot connect to " + to_string(address) + ": " + why;
}

}  // namespace

struct LineSocket::State {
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

LineSocket::LineSocket(const Address& address, Deadline deadline) try
    : state_(std::make_unique<State>()) {
  std::optional<asio::error_code> outcome;
  tcp::resolver resolver(state_->context);
  resolver.async_resolve(
      address.host, std::to_string(address.port), tcp::resolver::numeric_service,
      [&](asio::error_code error, const tcp::resolver::results_type& endpoints) {
        if (error) {
          outcome = error;
          return;
        }
        asio::async_connect(state_->socket, endpoints,
                            [&](asio::error_code last, const tcp::endpoint&) { outcome = last; });
      });
  while (!outcome) {
    if (!state_->run_one(deadline)) throw TimeoutError(cannot_connect(address, "timed out"));
  }
  if (*outcome) throw ConnectionError(cannot_connect(address, outcome->message()));
  state_->socket.set_option(tcp::no_delay(true));
} catch (const asio::system_error& error) {
  throw ConnectionError(cannot_connect(address, error.what()));
}

LineSocket::~LineSocket() = default;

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
  return state_->run_one(deadline);
}

bool LineSocket::poll() {
  state_->start_both_ways();
  return state_->context.poll_one() > 0;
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
