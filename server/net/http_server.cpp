#include "server/net/http_server.hpp"

#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <deque>
#include <thread>

#include "server/net/http_message.hpp"
#include "server/net/listener.hpp"

namespace lasthit {
namespace {

constexpr std::chrono::seconds longest_exchange{10};

/// One connection, good for one request.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
 public:
  HttpExchange(TcpSocket socket, const HttpServer::HandOver& hand_over)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), hand_over_(&hand_over) {}

  void start(const HttpServer::Answer& answer) {
    timer_.expires_after(longest_exchange);
    timer_.async_wait([self = shared_from_this()](std::error_code /*error*/) { self->close(); });
    asio::async_read_until(
        socket_, asio::dynamic_buffer(text_, longest_http_head), "\r\n\r\n",
        [self = shared_from_this(), &answer](std::error_code error, std::size_t head_bytes) {
          if (error == asio::error::not_found) {
            self->send(http_response_text({431, "the request's head is longer than 16 KiB\n"}));
          } else if (error) {
            self->close();
          } else {
            self->after_head_ = self->text_.substr(head_bytes);
            self->send(answer(self->text_));
          }
        });
  }

  bool is_open() const { return socket_.is_open(); }

  void close() {
    std::error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

 private:
  void send(std::string response) {
    text_ = std::move(response);
    asio::async_write(socket_, asio::buffer(text_),
                      [self = shared_from_this()](std::error_code error, std::size_t /*bytes*/) {
                        if (!error && switches_protocols(self->text_)) return self->hand_over();
                        self->socket_.shutdown(TcpSocket::shutdown_send, error);
                        self->text_.resize(longest_http_head);
                        self->drain();
                      });
  }

  void hand_over() {
    std::error_code error;
    UniqueFd descriptor(socket_.release(error));
    close();
    if (!error) (*hand_over_)(std::move(descriptor), std::move(after_head_));
  }

  /// Closing with unread input would reset the connection, and might lose the response.
  void drain() {
    socket_.async_read_some(asio::buffer(text_), [self = shared_from_this()](
                                                     std::error_code error, std::size_t /*bytes*/) {
      error ? self->close() : self->drain();
    });
  }

  TcpSocket socket_;
  asio::steady_timer timer_;
  const HttpServer::HandOver* hand_over_;
  std::string text_;
  std::string after_head_;
};

}  // namespace

struct HttpServer::State {
  State(const std::string& address, std::uint16_t port) : listener(io, address, port) {}

  void adopt(TcpSocket socket, int most_clients) {
    std::erase_if(exchanges, [](const auto& visit) { return !visit->is_open(); });
    if (std::ssize(exchanges) >= most_clients) exchanges.front()->close();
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
  state.answer = std::move(answer);
  state.hand_over = std::move(hand_over);
  state.listener.start(
      [&state, most_clients](TcpSocket socket) { state.adopt(std::move(socket), most_clients); });
  state.thread = std::jthread([&state] { state.run(); });
}

}  // namespace lasthit
