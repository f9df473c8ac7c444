#include "client/cli/load/wires.hpp"

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <deque>
#include <lasthit/client/errors.hpp>
#include <utility>

#include "client/lookup.hpp"
#include "proto/codec/line_buffer.hpp"
#include "proto/codec/reply_reader.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit::cli::load {
namespace {

using asio::ip::tcp;

constexpr std::chrono::seconds connect_limit{10};

struct Wire {
  Wire(asio::io_context& context, int32 place) : socket(context), number(place) {}

  tcp::socket socket;
  int32 number;
  Bytes outbox;
  Bytes sending;  ///< Asio's, while it is not empty.
  std::array<char, std::size_t{32} * 1024> chunk{};
  LineBuffer lines;
  bool awaits_welcome = false;  ///< The next line answers the greeting.
};

void greet(Wire& wire, std::string_view token) {
  Bytes greeting;
  write_greeting(greeting, token);
  asio::write(wire.socket, asio::buffer(text_of(greeting)));
  wire.awaits_welcome = true;
}

void check_welcome(std::string_view line) {
  if (const auto error = ReplyReader().read(line).error) throw RpcError(*error);
}

}  // namespace

struct Wires::State {
  asio::io_context context{1};
  /// Unlike the context's own time-outs, a timer is finer than a millisecond.
  asio::steady_timer alarm{context};
  std::deque<Wire> wires;
  OnLine on_line;

  void connect(Wire& wire, const Endpoints& endpoints) {
    asio::error_code outcome = asio::error::timed_out;
    asio::async_connect(wire.socket, endpoints,
                        [&](asio::error_code error, const tcp::endpoint&) { outcome = error; });
    context.run_for(connect_limit);
    context.restart();
    if (outcome) throw asio::system_error(outcome);
    wire.socket.set_option(tcp::no_delay(true));
  }

  static void write(Wire& wire) {
    if (!wire.sending.IsEmpty() || wire.outbox.IsEmpty()) return;
    std::swap(wire.sending, wire.outbox);
    // The read reports a failure, after it has taken in the server's last words.
    asio::async_write(wire.socket, asio::buffer(text_of(wire.sending)),
                      [&wire](asio::error_code error, std::size_t) {
                        if (!error) wire.sending.Reset();
                      });
  }

  void read(Wire& wire) {
    wire.socket.async_read_some(
        asio::buffer(wire.chunk), [this, &wire](asio::error_code error, std::size_t bytes) {
          if (error == asio::error::eof) throw ConnectionError("the server closed the connection");
          if (error) throw ConnectionError("the connection was lost: " + error.message());
          hand_over(wire, bytes);
          read(wire);
        });
  }

  void hand_over(Wire& wire, std::size_t bytes) const {
    const Clock::time_point arrived = Clock::now();
    wire.lines.append({wire.chunk.data(), bytes});
    while (const auto line = wire.lines.next()) {
      if (std::exchange(wire.awaits_welcome, false)) {
        check_welcome(*line);
      } else {
        on_line(wire.number, *line, arrived);
      }
    }
    if (wire.lines.unfinished_bytes() > limits::reply_bytes) {
      throw ConnectionError("the server sent a line of more than 64 MiB");
    }
  }
};

Wires::Wires(const Address& address, std::string_view token, int32 count, OnLine on_line) try
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.on_line = std::move(on_line);
  const std::shared_future<Endpoints> endpoints = look_up(address);
  if (endpoints.wait_for(connect_limit) != std::future_status::ready) {
    throw asio::system_error(asio::error::timed_out, "resolve");
  }
  for (int32 number = 0; number < count; ++number) {
    state.connect(state.wires.emplace_back(state.context, number), endpoints.get());
    if (!token.empty()) greet(state.wires.back(), token);
  }
  for (Wire& wire : state.wires) state.read(wire);
} catch (const asio::system_error& error) {
  throw ConnectionError("cannot open " + std::to_string(count) + " connections to " +
                        to_string(address) + ": " + error.what());
}

Wires::~Wires() = default;

Bytes& Wires::outbox(int32 wire) { return state_->wires[static_cast<std::size_t>(wire)].outbox; }

void Wires::flush(int32 wire) { State::write(state_->wires[static_cast<std::size_t>(wire)]); }

void Wires::turn(Clock::time_point until) {
  State& state = *state_;
  for (Wire& wire : state.wires) State::write(wire);
  if (until > Clock::now()) {
    if (state.alarm.expiry() != until) {
      state.alarm.expires_at(until);
      state.alarm.async_wait([](asio::error_code) {});
    }
    state.context.run_one();
  }
  // Bounded, so that a flood of lines cannot keep the caller from its schedule.
  std::size_t handlers_left = 4 * state.wires.size();
  while (handlers_left > 0 && state.context.poll_one() > 0) --handlers_left;
}

}  // namespace lasthit::cli::load
