#include "server/net/listener.hpp"

#include <sstream>

namespace lasthit {
namespace {

using asio::ip::tcp;

std::string to_text(const tcp::endpoint& endpoint) {
  return (std::ostringstream() << endpoint).str();
}

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& address, std::uint16_t port)
    : io_(&io), acceptor_(io), retry_timer_(io) {
  std::error_code error;
  const tcp::endpoint endpoint(
      asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error), port);
  if (!error) acceptor_.open(endpoint.protocol(), error);
  if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
  if (!error) acceptor_.bind(endpoint, error);
  if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
  if (error) {
    throw std::runtime_error("cannot listen on " + to_text(endpoint) + ": " + error.message());
  }
}

std::string Listener::address() const { return to_text(acceptor_.local_endpoint()); }

void Listener::start(std::function<void(TcpSocket)> adopt, std::function<bool()> make_room) {
  adopt_ = std::move(adopt);
  make_room_ = std::move(make_room);
  accept();
}

void Listener::accept() {
  if (!make_room_()) return accept_later();
  acceptor_.async_accept(*io_, [this](std::error_code error, TcpSocket socket) {
    try {
      if (!error) adopt_(std::move(socket));
    } catch (const std::bad_alloc&) {
      error = asio::error::no_memory;
    }
    if (!error) return accept();
    // Out of descriptors or memory, most likely. Trying again at once would spin.
    accept_later();
  });
}

void Listener::accept_later() {
  retry_timer_.expires_after(std::chrono::milliseconds(100));
  retry_timer_.async_wait([this](std::error_code /*error*/) { accept(); });
}

}  // namespace lasthit
