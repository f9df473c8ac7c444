#include "server/net/http_server.hpp"

#include <netinet/tcp.h>

#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <deque>
#include <ranges>
#include <thread>

#include "server/base/clock.hpp"
#include "server/net/http_message.hpp"
#include "server/net/listener.hpp"

namespace lasthit {
namespace {

constexpr std::chrono::seconds longest_exchange{10};
/// Before this age, no connection is closed to make room for another.
constexpr std::chrono::seconds grace{1};
constexpr std::size_t most_unsent_bytes = std::size_t{32} << 20;

/// Of a socket that has sent nothing. Its wait in the backlog counts, so that a crowd of silent
/// clients holds the next one up for one `grace` in all.
TimePoint connected_at(TcpSocket& socket) {
  tcp_info state{};
  socklen_t size = sizeof state;
  ::getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &state, &size);
  return std::chrono::steady_clock::now() - std::chrono::milliseconds(state.tcpi_last_data_sent);
}

/// One connection, good for one request.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
 public:
  HttpExchange(TcpSocket socket, const HttpServer::HandOver& hand_over)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        hand_over_(&hand_over),
        grace_ends_(connected_at(socket_) + grace) {}

  void start(const HttpServer::Answer& answer) {
    timer_.expires_after(longest_exchange);
    timer_.async_wait([self = shared_from_this()](std::error_code /*error*/) { self->close(); });
    asio::async_read_until(
        socket_, asio::dynamic_buffer(input_, longest_http_head), "\r\n\r\n",
        [self = shared_from_this(), &answer](std::error_code error, std::size_t head_bytes) {
          if (error == asio::error::not_found) {
            self->send(http_response_text({431, "the request's head is longer than 16 KiB\n"}));
          } else if (error) {
            self->close();
          } else {
            self->send(answer(std::string_view(self->input_).substr(0, head_bytes)));
            self->input_.erase(0, head_bytes);
          }
        });
  }

  bool is_open() const { return socket_.is_open(); }
  bool has_had_its_grace() const { return std::chrono::steady_clock::now() >= grace_ends_; }
  std::size_t unsent_bytes() const { return is_open() ? response_.size() : 0; }

  void close() {
    std::error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

 private:
  void send(std::string response) {
    response_ = std::move(response);
    asio::async_write(socket_, asio::buffer(response_),
                      [self = shared_from_this()](std::error_code error, std::size_t /*bytes*/) {
                        const std::string sent = std::exchange(self->response_, {});
                        if (!error && switches_protocols(sent)) return self->hand_over();
                        self->socket_.shutdown(TcpSocket::shutdown_send, error);
                        self->input_.resize(longest_http_head);
                        self->drain();
                      });
  }

  void hand_over() {
    std::error_code error;
    UniqueFd descriptor(socket_.release(error));
    close();
    if (!error) (*hand_over_)(std::move(descriptor), std::move(input_));
  }

  /// Closing with unread input would reset the connection, and might lose the response.
  void drain() {
    socket_.async_read_some(
        asio::buffer(input_),
        [self = shared_from_this()](std::error_code error, std::size_t /*bytes*/) {
          error ? self->close() : self->drain();
        });
  }

  TcpSocket socket_;
  asio::steady_timer timer_;
  const HttpServer::HandOver* hand_over_;
  TimePoint grace_ends_;
  std::string input_;
  std::string response_;  ///< Empty once the socket has taken it all.
};

}  // namespace

struct HttpServer::State {
  State(const std::string& address, std::uint16_t port) : listener(io, address, port) {}

  bool make_room(int most_clients) {
    std::erase_if(exchanges, [](const auto& visit) { return !visit->is_open(); });
    if (std::ssize(exchanges) < most_clients) return true;
    if (!exchanges.front()->has_had_its_grace()) return false;
    exchanges.front()->close();
    return true;
  }

  /// Closes the oldest of the connections that do not read their responses.
  void limit_unsent_bytes() {
    std::size_t total = 0;
    for (const auto& visit : exchanges | std::views::reverse) {
      const std::size_t unsent = visit->unsent_bytes();
      total += unsent;
      if (unsent > longest_http_head && total > most_unsent_bytes) visit->close();
    }
  }

  void adopt(TcpSocket socket) {
    exchanges.emplace_back(std::make_shared<HttpExchange>(std::move(socket), hand_over))
        ->start(answer);
  }

  void run() {
    while (!io.stopped()) {
      try {
        io.run();
      } catch (const std::bad_alloc&) {
        for (const auto& visit : exchanges) visit->close();
      }
    }
  }

  asio::io_context io{1};
  Listener listener;
  Answer answer;
  HandOver hand_over;
  std::deque<std::shared_ptr<HttpExchange>> exchanges;
  std::jthread thread;
};

HttpServer::HttpServer(const std::string& address, std::uint16_t port)
    : state_(std::make_unique<State>(address, port)) {}

HttpServer::~HttpServer() { state_->io.stop(); }

std::string HttpServer::address() const { return state_->listener.address(); }

void HttpServer::start(Answer answer, HandOver hand_over, int most_clients) {
  State& state = *state_;
  state.answer = [&state, answer = std::move(answer)](std::string_view head) {
    state.limit_unsent_bytes();
    return answer(head);
  };
  state.hand_over = std::move(hand_over);
  state.listener.start([&state](TcpSocket socket) { state.adopt(std::move(socket)); },
                       [&state, most_clients] { return state.make_room(most_clients); });
  state.thread = std::jthread([&state] { state.run(); });
}

}  // namespace lasthit
