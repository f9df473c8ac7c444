#include <lasthit/client.hpp>
#include <lasthit/containers/map.hpp>

#include "client/line_socket.hpp"
#include "proto/codec/reply_reader.hpp"
#include "proto/codec/request_list.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit {
namespace {

std::string not_a_reply(const MalformedReply& error) {
  return std::string("the server's answer is not a lasthit reply (") + error.what() + ")";
}

template <typename Request>
typename Request::Result read_result(ReplyReader& reader) try {
  return reader.result<Request>();
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

}  // namespace

/// Matches replies to requests by id. No id is used twice, so a late reply is nobody else's.
class Client::Exchange {
 public:
  Exchange(const Address& address, const ClientOptions& options)
      : timeout_(std::min(options.timeout, longest_timeout)), socket_(address, deadline()) {}

  /// Takes what write_request takes, and returns the request's id.
  uint64 send(const auto&... request) {
    line_.Reset();
    write_request(line_, ++last_id_, request...);
    socket_.queue(text_of(line_));
    unclaimed_.Add(last_id_, std::string());
    return last_id_;
  }

  void flush() {
    const Deadline until = deadline();
    while (socket_.has_unsent()) {
      while (const auto line = socket_.take_line()) keep(read(*line), *line);
      if (!socket_.wait(until)) time_out();
    }
  }

  ReplyReader& await(uint64 id, OnTimeout on_timeout) {
    const std::string* const kept = unclaimed_.Find(id);
    if (kept == nullptr) throw std::logic_error("this ticket's reply has been received already");
    const std::optional<Envelope> reply = kept->empty() ? read_until(id) : read(*kept);
    if (reply || on_timeout == OnTimeout::DropReply) unclaimed_.Remove(id);
    if (!reply) time_out();
    if (reply->error) throw RpcError(*reply->error);
    return reader_;
  }

 private:
  /// Keeps a deadline from overflowing the clock.
  static constexpr std::chrono::milliseconds longest_timeout = std::chrono::years(10);

  Deadline deadline() const { return std::chrono::steady_clock::now() + timeout_; }

  [[noreturn]] void time_out() const {
    throw TimeoutError("the server did not answer within " + std::to_string(timeout_.count()) +
                       " ms");
  }

  /// Stops with the reply to `id` in the reader, or with nothing at the time-out.
  std::optional<Envelope> read_until(uint64 id) {
    const Deadline until = deadline();
    do {
      while (const auto line = socket_.take_line()) {
        Envelope envelope = read(*line);
        if (envelope.id == id) return envelope;
        keep(envelope, *line);
      }
    } while (socket_.wait(until));
    return std::nullopt;
  }

  Envelope read(std::string_view line) try {
    Envelope envelope = reader_.read(line);
    // Nothing says which request such an error is about, so some ticket might wait for ever.
    if (envelope.error && !envelope.id) {
      socket_.fail(std::string("the server refused: ") + envelope.error->what());
    }
    return envelope;
  } catch (const MalformedReply& error) {
    socket_.fail(not_a_reply(error));
  }

  /// Stores a reply for its ticket, and drops any other line.
  void keep(const Envelope& envelope, std::string_view line) {
    if (!envelope.id) return;
    if (std::string* const kept = unclaimed_.Find(*envelope.id)) *kept = line;
  }

  std::chrono::milliseconds timeout_;
  LineSocket socket_;
  ReplyReader reader_;
  Bytes line_;
  uint64 last_id_ = 0;
  TMap<uint64, std::string> unclaimed_;  ///< The reply to each request; empty until it comes.
};

Client::Client(const Address& address, const ClientOptions& options)
    : exchange_(std::make_unique<Exchange>(address, options)) {}
Client::Client(std::string_view address, const ClientOptions& options)
    : Client(parse_address(address), options) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

std::string Client::call_json(std::string_view method, std::string_view params) {
  return await_json(exchange_->send(method, params));
}

template <TypedRequest Request>
Ticket<typename Request::Result> Client::send(const Request& request) {
  return {exchange_->send(request), read_result<Request>};
}

void Client::flush() { exchange_->flush(); }

ReplyReader& Client::await(uint64 id, OnTimeout on_timeout) {
  return exchange_->await(id, on_timeout);
}

std::string Client::await_json(uint64 id) try {
  return await(id, OnTimeout::DropReply).result_json();
} catch (const MalformedReply& error) {
  throw ConnectionError(not_a_reply(error));
}

#define LASTHIT_INSTANTIATE(Request) template Ticket<Request::Result> Client::send(const Request&);
LASTHIT_FOR_EACH_REQUEST(LASTHIT_INSTANTIATE)

}  // namespace lasthit
