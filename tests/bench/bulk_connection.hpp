// A loopback connection that reads replies in bulk, by counting their lines. It parses and copies
// nothing, so it keeps up with a server that answers millions of requests a second.
#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>

#include "tests/bench/pipelined_client.hpp"

namespace lasthit::bench {

/// Requests in any protocol that are sent in one piece, and how many lines will answer them.
struct Burst {
  std::string bytes;
  std::ptrdiff_t reply_lines = 0;

  void add(std::string_view request, std::ptrdiff_t lines = 1) {
    bytes += request;
    reply_lines += lines;
  }
};

class BulkConnection {
 public:
  explicit BulkConnection(std::uint16_t port)
      : descriptor_(test::checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
    set_option(SOL_SOCKET, SO_RCVTIMEO, timeval{.tv_sec = test::patience.count()});
    set_option(SOL_SOCKET, SO_SNDTIMEO, timeval{.tv_sec = test::patience.count()});
    set_option(IPPROTO_TCP, TCP_NODELAY, 1);
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    test::checked(
        ::connect(descriptor_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
        "connect");
  }

  void send(const Burst& burst) {
    for (std::string_view rest = burst.bytes; !rest.empty();) {
      const ssize_t sent = ::send(descriptor_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
      rest.remove_prefix(static_cast<size_t>(test::checked(sent, "send")));
    }
    owed_lines_ += burst.reply_lines;
  }

  /// Reads until at most `lines` are still to come.
  void await(std::ptrdiff_t lines = 0) {
    while (owed_lines_ > lines) receive();
  }

  /// Sends a burst, and returns the text of its replies.
  std::string ask(const Burst& burst) {
    await();
    send(burst);
    std::string text;
    while (owed_lines_ > 0) text += receive();
    return text;
  }

  /// Sends requests, and returns all text up to the end of the last line, which holds `mark`.
  std::string ask_until(const std::string& requests, std::string_view mark) {
    send({requests});
    std::string text;
    while (!text.ends_with('\n') ||
           text.find(mark, text.rfind('\n', text.size() - 2) + 1) == std::string::npos)
      text += receive();
    owed_lines_ = 0;
    return text;
  }

  /// Skips to `mark`, and returns the rest of its line. What has come after that is dropped.
  std::string read_through(std::string_view mark) {
    std::string text;
    while (text.find('\n', text.find(mark)) == std::string::npos) text += receive();
    owed_lines_ = 0;
    return text.substr(text.find(mark));
  }

  struct Skimmed {
    std::ptrdiff_t lines = 0;
    std::ptrdiff_t bytes = 0;
  };

  /// Reads what has come unasked, without waiting.
  Skimmed skim() {
    Skimmed all;
    for (ssize_t size = 0; (size = read(MSG_DONTWAIT)) > 0; all.bytes += size) {
      all.lines += std::count(buffer.begin(), buffer.begin() + size, '\n');
    }
    return all;
  }

 private:
  void set_option(int level, int name, const auto& value) {
    test::checked(::setsockopt(descriptor_.get(), level, name, &value, sizeof value), "setsockopt");
  }

  ssize_t read(int flags) { return ::recv(descriptor_.get(), buffer.data(), buffer.size(), flags); }

  std::string_view receive() {
    const std::string_view text(buffer.data(), static_cast<size_t>(test::checked(read(0), "recv")));
    require(!text.empty(), "the server keeps the connection open");
    owed_lines_ -= std::ranges::count(text, '\n');
    return text;
  }

  test::Descriptor descriptor_;
  static inline thread_local std::array<char, size_t{1} << 17> buffer{};
  std::ptrdiff_t owed_lines_ = 0;
};

}  // namespace lasthit::bench
