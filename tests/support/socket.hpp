// Plain POSIX sockets on loopback, which share no code with the product. A call that fails, or
// makes no progress for `patience`, throws.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/support/descriptor.hpp"

namespace lasthit::test {

struct Endpoint {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  std::string text() const { return host + ":" + std::to_string(port); }
};

class Socket {
 public:
  explicit Socket(const Endpoint& address);
  explicit Socket(Descriptor connected);

  void send(std::string_view bytes);
  void send_line(const std::string& line) { send(line + "\n"); }
  void half_close();

  /// The next line, without its LF.
  std::string read_line();
  /// All that comes before the end of the stream.
  std::string read_rest();
  /// Waits for a byte or for an orderly end of the stream, and tells which came.
  bool at_end();

 private:
  bool receive();

  Descriptor descriptor_;
  std::string received_;
};

/// Holds a free port, for a mock server. Connections are refused until `listen`.
class Listener {
 public:
  Listener();

  const Endpoint& address() const { return address_; }
  /// From now on a client can connect and send, even before `accept`.
  void listen();
  Socket accept();

 private:
  Descriptor descriptor_;
  Endpoint address_;
};

}  // namespace lasthit::test
