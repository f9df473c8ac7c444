// HTTP on a raw socket, and a server that is watched through it.
#pragma once

#include "tests/support/fixture.hpp"

namespace lasthit::test {

struct HttpReply {
  int status = 0;
  std::string head;
  std::string body;
};

inline HttpReply http_exchange(const Endpoint& address, const std::string& text) {
  Socket socket(address);
  socket.send(text);
  const std::string reply = socket.read_rest();
  const size_t gap = reply.find("\r\n\r\n");
  return {std::stoi(reply.substr(reply.find(' '))), reply.substr(0, gap), reply.substr(gap + 4)};
}

/// Each of `headers` ends in CRLF.
inline HttpReply http_get(const Endpoint& address, const std::string& path,
                          const std::string& headers = "") {
  return http_exchange(
      address, "GET " + path + " HTTP/1.1\r\nHost: " + address.text() + "\r\n" + headers + "\r\n");
}

/// A server with an HTTP port, and one connection to its other port.
struct Watched : Connected {
  explicit Watched(Launch launch = empty_world()) : Connected(with_http(launch)) {
    constexpr std::string_view lead = "http://127.0.0.1:";
    const std::string log = server.process().err();
    http.port = static_cast<std::uint16_t>(std::stoi(log.substr(log.find(lead) + lead.size())));
    const auto token = launch.environment.find("LASTHIT_TOKEN");
    if (token != launch.environment.end()) {
      bearer = "Authorization: Bearer " + token->second + "\r\n";
    }
  }

  /// `series` is as /metrics writes it, after `lasthit_`.
  double metric(const std::string& series) const {
    const std::string text = http_get(http, "/metrics", bearer).body;
    const std::string lead = "\nlasthit_" + series + " ";
    REQUIRE_MESSAGE(contains(text, lead), series);
    return std::stod(text.substr(text.find(lead) + lead.size()));
  }
  double refusals(const std::string& limit) const {
    return metric("limit_refusals_total{limit=\"" + limit + "\"}");
  }

  Endpoint http;
  std::string bearer;

 private:
  static Launch with_http(Launch launch) {
    launch.arguments.insert(launch.arguments.end(), {"--http-port", "0"});
    return launch;
  }
};

/// Checks that the next line is this error, with a null id, and that the stream ends there.
inline void check_farewell(Peer& peer, int code) {
  const Json reply = peer.read();
  CHECK(code_of(reply) == code);
  CHECK(reply.at("id").is_null());
  CHECK(peer.at_end());
}

}  // namespace lasthit::test
