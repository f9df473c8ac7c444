#include "tests/support/socket.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>
#include <utility>

#include "tests/support/wait.hpp"

namespace lasthit::test {
namespace {

template <typename Value>
void set_option(const Descriptor& socket, int level, int name, const Value& value) {
  checked(::setsockopt(socket.get(), level, name, &value, sizeof value), "setsockopt");
}

/// Accepted sockets inherit these options.
Descriptor open_socket() {
  Descriptor socket(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  const timeval limit{.tv_sec = patience.count()};
  set_option(socket, SOL_SOCKET, SO_RCVTIMEO, limit);
  set_option(socket, SOL_SOCKET, SO_SNDTIMEO, limit);
  set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  return socket;
}

sockaddr_in to_native(const Endpoint& address) {
  sockaddr_in native{.sin_family = AF_INET, .sin_port = htons(address.port)};
  if (::inet_pton(AF_INET, address.host.c_str(), &native.sin_addr) != 1) {
    throw std::invalid_argument("not an IPv4 address: " + address.host);
  }
  return native;
}

sockaddr* generic(sockaddr_in& native) { return reinterpret_cast<sockaddr*>(&native); }

}  // namespace

Socket::Socket(const Endpoint& address) : descriptor_(open_socket()) {
  sockaddr_in native = to_native(address);
  checked(::connect(descriptor_.get(), generic(native), sizeof native), "connect");
}

Socket::Socket(Descriptor connected) : descriptor_(std::move(connected)) {}

void Socket::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    bytes.remove_prefix(static_cast<size_t>(checked(sent, "send")));
  }
}

void Socket::half_close() { checked(::shutdown(descriptor_.get(), SHUT_WR), "shutdown"); }

std::string Socket::read_line() {
  size_t end = received_.find('\n');
  while (end == std::string::npos) {
    const size_t searched = received_.size();
    if (!receive()) throw std::runtime_error("the stream ended before the line did");
    end = received_.find('\n', searched);
  }
  std::string line = received_.substr(0, end);
  received_.erase(0, end + 1);
  return line;
}

std::string Socket::read_rest() {
  while (receive()) {
  }
  return std::exchange(received_, {});
}

bool Socket::at_end() { return received_.empty() && !receive(); }

bool Socket::receive() {
  std::array<char, 16'384> chunk{};
  const ssize_t size = checked(::recv(descriptor_.get(), chunk.data(), chunk.size(), 0), "recv");
  received_.append(chunk.data(), static_cast<size_t>(size));
  return size > 0;
}

Listener::Listener() : descriptor_(open_socket()) {
  sockaddr_in native = to_native(address_);
  socklen_t size = sizeof native;
  checked(::bind(descriptor_.get(), generic(native), size), "bind");
  checked(::getsockname(descriptor_.get(), generic(native), &size), "getsockname");
  address_.port = ntohs(native.sin_port);
}

void Listener::listen() { checked(::listen(descriptor_.get(), SOMAXCONN), "listen"); }

Socket Listener::accept() {
  const int connected = ::accept4(descriptor_.get(), nullptr, nullptr, SOCK_CLOEXEC);
  return Socket(Descriptor(checked(connected, "accept")));
}

}  // namespace lasthit::test
