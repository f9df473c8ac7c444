// A listening TCP socket, for the protocol's port and for HTTP's.
#pragma once

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <functional>

namespace lasthit {

using TcpSocket = asio::ip::tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

class Listener {
 public:
  /// Takes the port, or throws std::runtime_error.
  Listener(asio::io_context& io, const std::string& address, std::uint16_t port);

  /// As HOST:PORT, with the port that was picked.
  std::string address() const;
  /// Hands over each new connection for as long as `io` runs. While `make_room` returns
  /// false, new connections wait in the kernel's backlog.
  void start(
      std::function<void(TcpSocket)> adopt, std::function<bool()> make_room = [] { return true; });

 private:
  void accept();
  void accept_later();

  asio::io_context* io_;
  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer retry_timer_;
  std::function<void(TcpSocket)> adopt_;
  std::function<bool()> make_room_;
};

}  // namespace lasthit
