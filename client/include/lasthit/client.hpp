// A blocking client for lasthit-server, with typed calls and pipelining. client/streams.hpp has
// the subscriptions.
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

namespace detail {
class Exchange;
class Stream;
enum class OnTimeout : uint8 { KeepReply, DropReply };
}  // namespace detail

/// The bytes of the requests that a client has queued, and of the lines that it has read.
struct Transferred {
  uint64 sent = 0;
  uint64 received = 0;
};

/// A struct of proto/messages.hpp that names its method.
template <typename T>
concept TypedRequest = requires { typename T::Result; };

struct ClientOptions {
  /// The longest that connecting, with the look-up of the host, or any one call, flush or receive,
  /// may take.
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  /// With a name, every write carries `once`, and a lost connection is made again. Unanswered
  /// requests are then resent in order, and a write that had been applied gets its first result.
  /// A later run may use the name again, but two clients may not write under it at one time.
  std::string writer;
  /// With a writer: how long the server may be away before that is a ConnectionError.
  std::chrono::milliseconds reconnect_for = std::chrono::seconds(5);
  /// For a server that asks for one. If it is empty, it is read from `token_file`, or else from
  /// LASTHIT_TOKEN_FILE's file, or else from LASTHIT_TOKEN.
  std::string token;
  std::string token_file;
  /// The world that it is in, on every connection. If it is empty, that is the default one, or a
  /// ticket's. A client stays in one world, so it refuses to send `use`.
  std::string world;
};

/// A claim on one reply, good once, with the client that issued it. The client keeps the reply
/// until it is claimed.
template <typename Result>
class [[nodiscard]] Ticket {
  friend class Client;

  explicit Ticket(uint64 id) : id_(id) {}

  uint64 id_;
};

/// One connection, for one thread at a time.
/// Whatever waits may throw RpcError, or one of client/errors.hpp.
/// A request or guard that holds a NaN, an infinity or text that is not UTF-8 is refused with
/// std::invalid_argument. Nothing is sent, and the client goes on.
class Client {
 public:
  /// Connects. With a token, a writer or a world, it also waits for the server to accept those, or
  /// throws RpcError. Throws std::invalid_argument for a token file that cannot be read or holds no
  /// token, and for a token or writer name that is not UTF-8.
  explicit Client(const Address& address, const ClientOptions& options = {});
  explicit Client(std::string_view address, const ClientOptions& options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  /// Closes the connection, once its streams have gone too. Requests that were never flushed may be
  /// lost.
  ~Client();

  /// Replaces ClientOptions::timeout for later calls, flushes and receives.
  void set_timeout(std::chrono::milliseconds timeout);

  /// Sends a request and waits for its result. A reply that comes after a time-out is dropped.
  template <TypedRequest Request>
  typename Request::Result call(const Request& request, const Guards& guards = {}) {
    return claim(send(request, guards), OnTimeout::DropReply);
  }

  /// Like call, but returns the result's JSON text as the server sent it.
  template <TypedRequest Request>
  std::string call_json(const Request& request, const Guards& guards = {}) {
    return await_json(send(request, guards).id_);
  }
  /// Calls any method. Throws std::invalid_argument unless `params` is JSON or empty.
  std::string call_json(std::string_view method, std::string_view params = {},
                        const Guards& guards = {});

  /// Queues a request, and never waits. Requests run in the order in which they were queued.
  template <TypedRequest Request>
  Ticket<typename Request::Result> send(const Request& request, const Guards& guards = {}) {
    return Ticket<typename Request::Result>(send_typed(&request, guards));
  }

  /// Waits until every queued request has been handed to the operating system.
  void flush();

  /// Sends queued requests until this one's reply is in. Tickets may be claimed in any order, and
  /// again after a time-out. Throws std::logic_error for one that is spent.
  template <typename Result>
  Result receive(const Ticket<Result>& ticket) {
    return claim(ticket, OnTimeout::KeepReply);
  }

  /// Waits until some line arrives, and passes it on to its ticket or stream. False if none does in
  /// time. It lets one wait serve many streams.
  bool poll(std::chrono::milliseconds timeout);
  Transferred transferred() const;

 private:
  friend class detail::Stream;
  using OnTimeout = detail::OnTimeout;

  template <typename Result>
  Result claim(const Ticket<Result>& ticket, OnTimeout on_timeout) {
    Result result;
    await_typed(ticket.id_, on_timeout, detail::Requests::pointer_to(result));
    return result;
  }
  uint64 send_typed(detail::Requests::Pointer request, const Guards& guards);
  void await_typed(uint64 id, OnTimeout on_timeout, detail::Requests::ResultPointer result);
  std::string await_json(uint64 id);

  std::shared_ptr<detail::Exchange> exchange_;
};

}  // namespace lasthit
