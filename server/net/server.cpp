#include "server/net/server.hpp"

#include <asio/post.hpp>
#include <asio/signal_set.hpp>

#include "server/net/hub.hpp"

namespace lasthit {

struct Server::State {
  State(const std::string& address, uint16 port) : listener(io, address, port) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) stop_signals.add(SIGHUP);
  }

  asio::io_context io{1};
  asio::signal_set stop_signals{io, SIGTERM, SIGINT};
  Listener listener;
};

Server::Server(const std::string& address, uint16 port)
    : state_(std::make_unique<State>(address, port)) {}

Server::~Server() = default;

std::string Server::address() const { return state_->listener.address(); }

void Server::post(std::function<void()> job) { asio::post(state_->io, MoveTemp(job)); }

void Server::run(Service& service) {
  Hub hub(state_->io, service);
  state_->listener.start([&hub](Socket socket) { hub.adopt(MoveTemp(socket)); });
  state_->stop_signals.async_wait(
      [this](std::error_code /*error*/, int /*signal*/) { state_->io.stop(); });
  state_->io.run();
}

}  // namespace lasthit
