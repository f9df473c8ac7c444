#include "server/net/server.hpp"

#include <asio/signal_set.hpp>
#include <sstream>

#include "server/net/hub.hpp"

namespace lasthit {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

asio::ip::address parse_address(const std::string& text, std::error_code& error) {
  return asio::ip::make_address(text == "localhost" ? "127.0.0.1" : text, error);
}

std::string to_text(const tcp::endpoint& endpoint) {
  return (std::ostringstream() << endpoint).str();
}

}  // namespace

struct Server::State {
  void accept(Hub& hub) {
    acceptor.async_accept(io, [this, &hub](std::error_code error, Socket socket) {
      if (!error) {
        hub.adopt(MoveTemp(socket));
        accept(hub);
        return;
      }
      // Out of descriptors or memory, most likely. Trying again at once would spin.
      retry_timer.expires_after(100ms);
      retry_timer.async_wait([this, &hub](std::error_code /*error*/) { accept(hub); });
    });
  }

  asio::io_context io{1};
  asio::signal_set stop_signals{io, SIGTERM, SIGINT};
  tcp::acceptor acceptor{io};
  asio::steady_timer retry_timer{io};
};

std::optional<bool> is_loopback(const std::string& address) {
  std::error_code error;
  const asio::ip::address parsed = parse_address(address, error);
  return error ? std::nullopt : std::optional(parsed.is_loopback());
}

Server::Server(const std::string& address, uint16 port) : state_(std::make_unique<State>()) {
  std::error_code error;
  const tcp::endpoint endpoint(parse_address(address, error), port);
  tcp::acceptor& acceptor = state_->acceptor;
  if (!error) acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
  if (error) {
    throw std::runtime_error("cannot listen on " + to_text(endpoint) + ": " + error.message());
  }
}

Server::~Server() = default;

std::string Server::address() const { return to_text(state_->acceptor.local_endpoint()); }

void Server::run(Service& service) {
  Hub hub(state_->io, service);
  state_->accept(hub);
  state_->stop_signals.async_wait(
      [this](std::error_code /*error*/, int /*signal*/) { state_->io.stop(); });
  state_->io.run();
}

}  // namespace lasthit
