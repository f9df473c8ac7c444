#include <lasthit/client.hpp>
#include <lasthit/containers/map.hpp>

#include "client/link.hpp"
#include "client/notification_queue.hpp"
#include "client/request_check.hpp"
#include "proto/codec/reply_reader.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit {
namespace {

std::string not_a_reply(const MalformedReply& error) {
  return std::string("the server's answer is not a lasthit reply (") + error.what() + ")";
}

}  // namespace

/// Matches replies to requests by id. No id is used twice, so a late reply is nobody else's.
class Client::Exchange {
 public:
  Exchange(const Address& address, const ClientOptions& options, Deadline until)
      : timeout_(options.timeout), writer_(options.writer), link_(address, options, until) {
    if (!options.token.empty()) await_welcome(until);
  }

  void set_timeout(std::chrono::milliseconds timeout) { timeout_ = timeout; }

  /// Takes a typed request or JSON text, and returns the request's id. One that cannot be written
  /// spends no id and no number.
  uint64 send(std::string_view method, const Guards& guards, const auto& params) {
    check_writable("method", method);
    check_writable("params", params);
    check_writable("guards", guards);
    const RequestHead head{last_id_ + 1, method, stamp(method, guards.once), guards.epoch};
    line_.Reset();
    write_request(line_, head, params);
    spend(head);
    link_.send(last_id_, text_of(line_));
    unclaimed_.Add(last_id_, std::string());
    return last_id_;
  }

  void flush() {
    const Deadline until = deadline();
    while (link_.has_unsent()) {
      keep_arrived_lines();
      if (!link_.wait(until)) time_out();
    }
  }

  ReplyReader& await(uint64 id, OnTimeout on_timeout) {
    const std::string* const kept = unclaimed_.Find(id);
    if (kept == nullptr) throw std::logic_error("this ticket's reply has been received already");
    const std::optional<Envelope> reply =
        kept->empty() ? read_until(id, deadline()) : reader_.read(*kept);
    if (reply || on_timeout == OnTimeout::DropReply) unclaimed_.Remove(id);
    if (!reply) time_out();
    if (reply->error) throw RpcError(*reply->error);
    return reader_;
  }

  std::optional<Notification> next_notification(std::chrono::milliseconds timeout) {
    const Deadline until = deadline_in(timeout);
    do {
      keep_arrived_lines();
      if (auto notification = notifications_.take()) return notification;
    } while (link_.wait(until) || link_.poll());
    return std::nullopt;
  }

 private:
  Deadline deadline() const { return deadline_in(timeout_); }

  /// The request's own `once`, or else this writer's next, if it needs one.
  std::optional<Once> stamp(std::string_view method, const std::optional<Once>& own) const {
    if (own || writer_.empty() || !takes_once(method)) return own;
    return Once{FString(writer_), last_number_ + 1};
  }

  void spend(const RequestHead& head) {
    last_id_ = head.id;
    if (head.once && std::string_view(head.once->writer) == writer_ && takes_once(head.method)) {
      last_number_ = std::max(last_number_, head.once->n);
    }
  }

  [[noreturn]] void time_out() const {
    throw TimeoutError("the server did not answer within " + std::to_string(timeout_.count()) +
                       " ms");
  }

  /// Until it has the token, a server refuses long lines and drops an idle connection.
  void await_welcome(Deadline until) {
    const std::optional<Envelope> reply = read_until(greeting_id, until);
    if (!reply) time_out();
    if (reply->error) throw RpcError(*reply->error);
  }

  /// Stops with the reply to `id` in the reader, or with nothing at the time-out.
  std::optional<Envelope> read_until(uint64 id, Deadline until) {
    do {
      while (const auto line = link_.take_line()) {
        Envelope envelope = read(*line);
        if (envelope.id == id) return envelope;
        keep(envelope, *line);
      }
    } while (link_.wait(until));
    return std::nullopt;
  }

  Envelope read(std::string_view line) try {
    Envelope envelope = reader_.read(line);
    // Nothing says which request such an error is about, so some ticket might wait for ever.
    if (envelope.error && !envelope.id) {
      link_.fail(std::string("the server refused: ") + envelope.error->what());
    }
    if (envelope.id) link_.answered(*envelope.id);
    return envelope;
  } catch (const MalformedReply& error) {
    link_.fail(not_a_reply(error));
  }

  void keep_arrived_lines() {
    while (const auto line = link_.take_line()) keep(read(*line), *line);
  }

  /// Stores the line in the reader, for its ticket or as a notification, or else drops it.
  void keep(const Envelope& envelope, std::string_view line) try {
    if (envelope.method == WindowNotice::method) {
      notifications_.add(reader_.notice<WindowNotice>());
    } else if (envelope.method == DeathsNotice::method) {
      notifications_.add(reader_.notice<DeathsNotice>());
    } else if (envelope.id == greeting_id) {
      notifications_.add(Reconnected{envelope.error ? FString() : reader_.result<Ping>().epoch});
    } else if (envelope.id) {
      if (std::string* const kept = unclaimed_.Find(*envelope.id)) *kept = line;
    }
  } catch (const MalformedReply& error) {
    link_.fail(not_a_reply(error));
  }

  std::chrono::milliseconds timeout_;
  std::string writer_;
  uint64 last_number_ = 0;
  Link link_;
  NotificationQueue notifications_;
  ReplyReader reader_;
  Bytes line_;
  uint64 last_id_ = 0;
  TMap<uint64, std::string> unclaimed_;  ///< The reply to each request; empty until it comes.
};

Client::Client(const Address& address, const ClientOptions& options)
    : exchange_(
          std::make_unique<Exchange>(address, with_token(options), deadline_in(options.timeout))) {}
Client::Client(std::string_view address, const ClientOptions& options)
    : Client(parse_address(address), options) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

void Client::set_timeout(std::chrono::milliseconds timeout) { exchange_->set_timeout(timeout); }

std::string Client::call_json(std::string_view method, std::string_view params,
                              const Guards& guards) {
  return await_json(exchange_->send(method, guards, params));
}

uint64 Client::send_typed(detail::Requests::Pointer request, const Guards& guards) {
  return std::visit(
      [&](const auto* typed) { return exchange_->send(typed->method, guards, *typed); }, request);
}

void Client::flush() { exchange_->flush(); }

std::optional<Notification> Client::next_notification(std::chrono::milliseconds timeout) {
  return exchange_->next_notification(timeout);
}

void Client::await_typed(uint64 id, OnTimeout on_timeout,
                         detail::Requests::ResultPointer result) try {
  exchange_->await(id, on_timeout).read_result(result);
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

std::string Client::await_json(uint64 id) try {
  return exchange_->await(id, OnTimeout::DropReply).result_json();
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

}  // namespace lasthit
