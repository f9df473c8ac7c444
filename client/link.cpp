#include "client/link.hpp"

#include <thread>

#include "client/request_check.hpp"
#include "proto/codec/request_writer.hpp"
#include "proto/codec/token.hpp"

namespace lasthit {
namespace {

using Clock = Deadline::clock;

constexpr std::chrono::milliseconds pause_between_attempts{50};

}  // namespace

Deadline deadline_in(std::chrono::milliseconds time) {
  constexpr std::chrono::milliseconds longest = std::chrono::years(10);
  return Clock::now() + std::clamp(time, {}, longest);
}

ClientOptions with_token(ClientOptions options) {
  if (options.token.empty()) options.token = read_token(options.token_file);
  check_writable("token", std::string_view(options.token));
  check_writable("writer", std::string_view(options.writer));
  check_writable("world", std::string_view(options.world));
  return options;
}

Link::Link(Address address, const ClientOptions& options, Deadline deadline)
    : address_(std::move(address)), options_(options) {
  if (!socket_.emplace(address_).connect(deadline)) socket_->give_up_connecting();
  if (has_greeting(options_)) greet();
}

void Link::greet() {
  Bytes greeting;
  if (!options_.world.empty()) write_entry(greeting, options_.token, options_.world);
  write_greeting(greeting, options_.token, options_.writer);
  socket_->queue(text_of(greeting));
}

void Link::send(Outgoing request, std::string_view line) {
  if (options_.writer.empty()) {
    if (socket_) socket_->queue(line);
    return;
  }
  request.line = line;
  outbox_.add(std::move(request));
  send_what_may_go();
}

std::optional<Outgoing> Link::answered(uint64 id) {
  std::optional<Outgoing> request = outbox_.take_answered(id);
  send_what_may_go();
  return request;
}

void Link::resume(bool knows_writer) {
  constexpr std::chrono::minutes remembered_for{limits::writer_minutes};
  const auto since = outbox_.in_doubt_since();
  if (!knows_writer && since && std::chrono::system_clock::now() - *since >= remembered_for) {
    fail("the server may have forgotten this writer, so a resend could apply twice");
  }
  give_up_at_.reset();
  is_resumed_ = true;
  send_what_may_go();
}

void Link::send_what_may_go() {
  if (!socket_ || !is_resumed_) return;
  while (const Outgoing* const request = outbox_.send_next()) socket_->queue(request->line);
}

std::optional<std::string_view> Link::take_line() try {
  return socket_ ? socket_->take_line() : std::nullopt;
} catch (const ConnectionError& error) {
  fail(error.what());
}

bool Link::move_bytes(Deadline deadline, auto move) {
  if (failure_) std::rethrow_exception(failure_);
  try {
    return socket_ && socket_->connected() ? move(*socket_) : try_reconnect(deadline);
  } catch (const ConnectionError& error) {
    lose(error.what());
  } catch (const TimeoutError& error) {
    lose(error.what());
  }
  return Clock::now() < deadline;
}

bool Link::wait(Deadline deadline) {
  return move_bytes(deadline, [&](LineSocket& socket) { return socket.wait(deadline); });
}

bool Link::poll() {
  return move_bytes(Clock::now(), [](LineSocket& socket) { return socket.poll(); });
}

void Link::fail(const std::string& why) {
  const char* const doubt = outbox_.in_doubt_since() ? "; unanswered writes may have run" : "";
  fail(std::make_exception_ptr(ConnectionError(why + doubt)));
}

void Link::fail(const std::exception_ptr& error) {
  failure_ = error;
  socket_.reset();
  std::rethrow_exception(error);
}

bool Link::try_reconnect(Deadline deadline) {
  if (!socket_) {
    std::this_thread::sleep_until(std::min(next_attempt_, deadline));
    if (next_attempt_ > deadline) return false;
    next_attempt_ = deadline_in(pause_between_attempts);
    socket_.emplace(address_);
    greet();
  }
  const std::chrono::milliseconds limit = std::min(options_.timeout, options_.reconnect_for);
  if (socket_->connect(std::min(deadline, deadline_in(limit)))) return true;
  const auto spent = ceil<std::chrono::milliseconds>(Clock::now() - socket_->step_began());
  if (spent >= limit) socket_->give_up_connecting();
  return Clock::now() < deadline;
}

void Link::lose(const std::string& why) {
  if (options_.writer.empty()) fail(why);
  if (!give_up_at_) give_up_at_ = deadline_in(options_.reconnect_for);
  if (Clock::now() >= *give_up_at_) fail("gave up reconnecting: " + why);
  socket_.reset();
  is_resumed_ = false;
  outbox_.rewind();
}

}  // namespace lasthit
