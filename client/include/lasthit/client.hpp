// A blocking client for lasthit-server, with typed calls and pipelining.
//
//   lasthit::Client client("127.0.0.1:7410");
//   for (const lasthit::Row& row : client.call(lasthit::Lowest{}).monsters) ...
#pragma once

#include <chrono>
#include <lasthit/client/address.hpp>
#include <lasthit/client/errors.hpp>
#include <lasthit/proto/error.hpp>
#include <lasthit/proto/messages.hpp>
#include <memory>

namespace lasthit {

class ReplyReader;

/// A struct of proto/messages.hpp that names its method.
template <typename T>
concept TypedRequest = requires { typename T::Result; };

struct ClientOptions {
  /// The longest that connecting, or any one call, flush or receive, may take.
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
};

/// A claim on one reply, good once, with the client that issued it. The client keeps the reply
/// until it is claimed.
template <typename Result>
class [[nodiscard]] Ticket {
  friend class Client;
  using Read = Result (*)(ReplyReader&);

  Ticket(uint64 id, Read read) : id_(id), read_(read) {}

  uint64 id_;
  Read read_;
};

/// One connection, for one thread at a time.
/// Whatever waits may throw RpcError, ConnectionError or TimeoutError.
class Client {
 public:
  /// Connects.
  explicit Client(const Address& address, const ClientOptions& options = {});
  explicit Client(std::string_view address, const ClientOptions& options = {});
  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  /// Closes the connection. Requests that were never flushed may be lost.
  ~Client();

  /// Sends a request and waits for its result. A reply that comes after a time-out is dropped.
  template <TypedRequest Request>
  typename Request::Result call(const Request& request) {
    const auto ticket = send(request);
    return ticket.read_(await(ticket.id_, OnTimeout::DropReply));
  }

  /// Like call, but returns the result's JSON text as the server sent it.
  template <TypedRequest Request>
  std::string call_json(const Request& request) {
    return await_json(send(request).id_);
  }
  /// Calls any method. Throws std::invalid_argument unless `params` is JSON or empty.
  std::string call_json(std::string_view method, std::string_view params = {});

  /// Queues a request, and never waits. Requests run in the order in which they were queued.
  template <TypedRequest Request>
  Ticket<typename Request::Result> send(const Request& request);

  /// Waits until every queued request has been handed to the operating system.
  void flush();

  /// Sends queued requests until this one's reply is in. Tickets may be claimed in any order, and
  /// again after a time-out. Throws std::logic_error for one that is spent.
  template <typename Result>
  Result receive(const Ticket<Result>& ticket) {
    return ticket.read_(await(ticket.id_, OnTimeout::KeepReply));
  }

 private:
  enum class OnTimeout : uint8 { KeepReply, DropReply };

  /// Returns a reader that holds the reply to `id`.
  ReplyReader& await(uint64 id, OnTimeout on_timeout);
  std::string await_json(uint64 id);

  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace lasthit
