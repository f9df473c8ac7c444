#include "client/exchange.hpp"

#include "client/request_check.hpp"

namespace lasthit::detail {
namespace {

std::string not_a_reply(const MalformedReply& error) {
  return std::string("the server's answer is not a lasthit reply (") + error.what() + ")";
}

}  // namespace

Exchange::Exchange(const Address& address, const ClientOptions& options, Deadline until)
    : timeout_(options.timeout), writer_(options.writer), link_(address, options, until) {
  if (options.token.empty()) return;
  // Until it has the token, a server refuses long lines and drops an idle connection.
  const std::optional<Envelope> reply = read_until(greeting_id, until);
  if (!reply) time_out();
  if (reply->error) throw RpcError(*reply->error);
}

uint64 Exchange::write(std::string_view method, const auto& params, const Guards& guards) {
  check_writable("method", method);
  check_writable("params", params);
  check_writable("guards", guards);
  const RequestHead head{last_id_ + 1, method, stamp(method, guards.once), guards.epoch};
  line_.Reset();
  lasthit::write_request(line_, head, params);
  last_id_ = head.id;
  if (head.once && std::string_view(head.once->writer) == writer_ && takes_once(method)) {
    last_number_ = std::max(last_number_, head.once->n);
  }
  link_.send(last_id_, text_of(line_));
  transferred_.sent += line_.size();
  unclaimed_.Add(last_id_, std::string());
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
  listen(subscription, [](const ReplyReader& /*late*/) {});
  const Unsubscribe request{subscription};
  const uint64 id = send(&request, {});
  unclaimed_.Remove(id);
  ending_.Add(id, subscription);
}

/// The request's own `once`, or else this writer's next, if it needs one.
std::optional<Once> Exchange::stamp(std::string_view method, const std::optional<Once>& own) const {
  if (own || writer_.empty() || !takes_once(method)) return own;
  return Once{FString(writer_), last_number_ + 1};
}

void Exchange::time_out() const {
  throw TimeoutError("the server did not answer within " + std::to_string(timeout_.count()) +
                     " ms");
}

/// Leaves the reply in the reader.
void Exchange::await(uint64 id, OnTimeout on_timeout) {
  const std::string* const kept = unclaimed_.Find(id);
  if (kept == nullptr) throw std::logic_error("this ticket's reply has been received already");
  const std::optional<Envelope> reply =
      kept->empty() ? read_until(id, deadline()) : reader_.read(*kept);
  if (reply || on_timeout == OnTimeout::DropReply) unclaimed_.Remove(id);
  if (!reply) time_out();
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
  if (envelope.id) link_.answered(*envelope.id);
  return envelope;
} catch (const MalformedReply& error) {
  link_.fail(not_a_reply(error));
}

void Exchange::keep_arrived_lines() {
  while (const auto line = link_.take_line()) keep(read(*line), *line);
}

/// Stores the line in the reader, for its ticket or as a notification, or else drops it.
void Exchange::keep(const Envelope& envelope, std::string_view line) try {
  if (const Listener* listener =
          envelope.subscription ? listeners_.Find(*envelope.subscription) : nullptr) {
    (*listener)(reader_);
  } else if (envelope.method == WindowNotice::method) {
    notifications_.add(reader_.notice<WindowNotice>());
  } else if (envelope.method == DeathsNotice::method) {
    notifications_.add(reader_.notice<DeathsNotice>());
  } else if (envelope.id == greeting_id) {
    ++connection_;
    listeners_.Reset();
    ending_.Reset();
    notifications_.add(Reconnected{envelope.error ? FString() : reader_.result<Ping>().epoch});
  } else if (envelope.id) {
    if (std::string* const kept = unclaimed_.Find(*envelope.id)) *kept = line;
    if (uint64 ended = 0; ending_.RemoveAndCopyValue(*envelope.id, ended)) listeners_.Remove(ended);
  }
} catch (const MalformedReply& error) {
  link_.fail(not_a_reply(error));
}

}  // namespace lasthit::detail
