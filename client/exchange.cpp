#include "client/exchange.hpp"

#include <random>

#include "client/request_check.hpp"

namespace lasthit::detail {
namespace {

std::string not_a_reply(const MalformedReply& error) {
  return std::string("the server's answer is not a lasthit reply (") + error.what() + ")";
}

/// A client skips so many numbers at its start. Two that share a name then all but never use the
/// same number, so neither gets the other's result, and the server refuses the one that is behind.
uint64 random_gap() {
  std::random_device device;
  return std::uniform_int_distribution<uint64>(0, uint64{1} << 24)(device);
}

template <typename Params>
bool has_own_once(const Params& params, const Guards& guards) {
  if constexpr (Is<Params, std::string_view>) {
    if (names_once(params)) return true;
  }
  return guards.once.has_value();
}

/// Whether this refusal of a resend leaves it open what became of the write's first copy.
bool hides_outcome(const RpcError& error) {
  return error.reason() == Reason::Forgotten || error.code() == ErrorCode::StorageFailed ||
         error.code() == ErrorCode::ReadOnly;
}

/// Null if the server's error says it all.
std::exception_ptr explain(const RpcError& error, const Outgoing& write,
                           const std::string& writer) {
  if (write.was_resent && hides_outcome(error)) {
    return std::make_exception_ptr(ResultLost(
        std::string(
            "the write may have been applied, but its reply was lost, and its resend got: ") +
        error.what()));
  }
  if (write.number && !write.was_resent && error.code() == ErrorCode::StaleNumber) {
    return std::make_exception_ptr(error.with_message("another client writes under the name '" +
                                                      writer + "'; each needs a name of its own"));
  }
  return nullptr;
}

}  // namespace

Exchange::Exchange(const Address& address, const ClientOptions& options, Deadline until) try
    : timeout_(options.timeout), writer_(options.writer), link_(address, options, until) {
  // Until it has the token, a server refuses long lines and drops an idle connection.
  if (!has_greeting(options)) return;
  std::optional<Envelope> reply = read_until(options.world.empty() ? greeting_id : entry_id, until);
  if (reply && reply->id == entry_id && !reply->error) reply = read_until(greeting_id, until);
  if (!reply) time_out();
  if (reply->error) throw RpcError(*reply->error);
  if (writer_.empty()) return;
  const InfoResult info = reader_.result<Info>();
  const uint64 last_write = info.last_write.value_or(0);
  history_.continue_in(info);
  history_.see_write(last_write, info.tick);
  last_number_ = last_write + random_gap();
  link_.resume(last_write > 0);
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

uint64 Exchange::write(std::string_view method, const auto& params, const Guards& guards) {
  check_writable("method", method);
  check_writable("params", params);
  check_writable("guards", guards);
  if (method == UseWorld::method)
    throw std::invalid_argument("a client stays in one world; name it when you connect");
  Outgoing request{.id = last_id_ + 1, .is_write = !writer_.empty() && takes_once(method)};
  request.is_about_worlds = is_about_worlds(method);
  RequestHead head{request.id, method, guards.once, guards.epoch};
  if (request.is_write && !has_own_once(params, guards)) {
    head.once = Once{FString(writer_), request.number.emplace(last_number_ + 1)};
  }
  line_.Reset();
  lasthit::write_request(line_, head, params);
  last_id_ = head.id;
  if (request.is_write && head.once && std::string_view(head.once->writer) == writer_) {
    last_number_ = std::max(last_number_, head.once->n);
  }
  link_.send(std::move(request), text_of(line_));
  transferred_.sent += line_.size();
  unclaimed_.Add(last_id_, Reply{});
  return last_id_;
}

uint64 Exchange::send(Requests::Pointer request, const Guards& guards) {
  return std::visit([&](const auto* typed) { return write(typed->method, *typed, guards); },
                    request);
}

uint64 Exchange::send_json(std::string_view method, std::string_view params, const Guards& guards) {
  return write(method, params, guards);
}

void Exchange::flush() {
  const Deadline until = deadline();
  while (link_.has_unsent()) {
    keep_arrived_lines();
    if (!link_.wait(until)) time_out();
  }
}

void Exchange::await_result(uint64 id, OnTimeout on_timeout, Requests::ResultPointer result) try {
  await(id, on_timeout);
  reader_.read_result(result);
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

std::string Exchange::await_json(uint64 id) try {
  await(id, OnTimeout::DropReply);
  return reader_.result_json();
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

bool Exchange::wait_until(std::chrono::milliseconds timeout,
                          const std::function<bool()>& condition) {
  const Deadline until = deadline_in(timeout);
  // Other subscriptions' lines may never stop coming, so past the deadline it looks only once more.
  for (bool is_last_look = false;;) {
    keep_arrived_lines();
    if (condition()) return true;
    if (is_last_look) return false;
    is_last_look = Deadline::clock::now() >= until || !link_.wait(until);
    if (is_last_look && !link_.poll()) return false;
  }
}

void Exchange::unsubscribe(uint64 subscription) {
  listeners_.Remove(subscription);
  const Unsubscribe request{subscription};
  const uint64 id = send(&request, {});
  unclaimed_.Remove(id);
  ending_.Add(id);
}

void Exchange::time_out() const {
  throw TimeoutError("the server did not answer within " + std::to_string(timeout_.count()) +
                     " ms");
}

/// Leaves the reply in the reader.
void Exchange::await(uint64 id, OnTimeout on_timeout) {
  const Reply* const kept = unclaimed_.Find(id);
  if (kept == nullptr) throw std::logic_error("this ticket's reply has been received already");
  const std::optional<Envelope> reply =
      kept->line.empty() ? read_until(id, deadline()) : reader_.read(kept->line);
  const std::exception_ptr explained = unclaimed_[id].error;
  if (reply || on_timeout == OnTimeout::DropReply) unclaimed_.Remove(id);
  if (!reply) time_out();
  if (explained) std::rethrow_exception(explained);
  if (reply->error) throw RpcError(*reply->error);
}

/// Stops with the reply to `id` in the reader, or with nothing at the time-out.
std::optional<Envelope> Exchange::read_until(uint64 id, Deadline until) {
  do {
    while (const auto line = link_.take_line()) {
      Envelope envelope = read(*line);
      if (envelope.id == id) return envelope;
      keep(envelope, *line);
    }
  } while (link_.wait(until));
  return std::nullopt;
}

Envelope Exchange::read(std::string_view line) try {
  transferred_.received += line.size() + 1;
  Envelope envelope = reader_.read(line);
  // Nothing says which request such an error is about, so some ticket might wait for ever.
  if (envelope.error && !envelope.id)
    link_.fail(std::string("the server refused: ") + envelope.error->what());
  if (writer_.empty() || envelope.id == greeting_id || envelope.id == entry_id) return envelope;
  envelope.id ? note_answer(*envelope.id, envelope.error) : history_.see(reader_.moment());
  return envelope;
} catch (const MalformedReply& error) {
  link_.fail(not_a_reply(error));
}

void Exchange::note_answer(uint64 id, const std::optional<RpcError>& error) {
  const std::optional<Outgoing> request = link_.answered(id);
  // The tick of such a result is the default world's.
  const bool is_of_this_world = !request || !request->is_about_worlds;
  if (is_of_this_world) history_.see(reader_.moment());
  if (!request || !request->is_write) return;
  if (!error) {
    if (request->number && is_of_this_world)
      history_.see_write(*request->number, reader_.moment().tick);
  } else if (Reply* const reply = unclaimed_.Find(id)) {
    reply->error = explain(*error, *request, writer_);
  }
}

/// For each connection after the first.
void Exchange::take_greeting(const Envelope& envelope) try {
  if (envelope.error) link_.fail(std::string("the server refused: ") + envelope.error->what());
  const InfoResult info = reader_.result<Info>();
  history_.continue_in(info);
  end_subscriptions();
  // Their numbers may go to others.
  for (const uint64 id : ending_) link_.withdraw(id);
  ending_.Reset();
  link_.resume(info.last_write.value_or(0) > 0);
} catch (const WorldChanged&) {
  link_.fail(std::current_exception());
}

/// Each stream then makes its own again, or learns why it cannot.
void Exchange::end_subscriptions() {
  ++connection_;
  listeners_.Reset();
}

void Exchange::take_clock(const ClockNotice& clock) {
  if (clock.dropped) return end_subscriptions();
  for (const auto& [subscription, listener] : listeners_) listener.on_clock(clock);
}

void Exchange::keep_arrived_lines() {
  while (const auto line = link_.take_line()) keep(read(*line), *line);
}

/// Gives the line in the reader to its ticket or its stream, or else drops it.
void Exchange::keep(const Envelope& envelope, std::string_view line) try {
  if (const Listener* listener =
          envelope.subscription ? listeners_.Find(*envelope.subscription) : nullptr) {
    listener->on_notice(reader_);
  } else if (envelope.method == ClockNotice::method) {
    take_clock(reader_.notice<ClockNotice>());
  } else if (envelope.id == entry_id) {
    if (envelope.error && envelope.error->reason() == Reason::NoSuchWorld)
      link_.fail(std::make_exception_ptr(
          WorldChanged(std::string("the world has changed: ") + envelope.error->what())));
  } else if (envelope.id == greeting_id) {
    take_greeting(envelope);
  } else if (envelope.id) {
    if (Reply* const kept = unclaimed_.Find(*envelope.id)) kept->line = line;
    ending_.Remove(*envelope.id);
  }
} catch (const MalformedReply& error) {
  link_.fail(not_a_reply(error));
}

}  // namespace lasthit::detail
