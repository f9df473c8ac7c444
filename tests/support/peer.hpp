// JSON-RPC on a raw socket.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/socket.hpp"

namespace lasthit::test {

using Json = nlohmann::json;

/// A request, without a line ending. `params` and `id` are JSON texts, and go in as they are.
std::string request(const std::string& method, const std::string& params = "{}",
                    const std::string& id = "1");

/// A reply's error code, or 0 if it has a result. Throws unless it is a well-formed reply.
int code_of(const Json& reply);
std::string message_of(const Json& reply);

class Peer : public Socket {
 public:
  using Socket::Socket;

  Json read();
  /// Sends one line and reads one.
  Json exchange(const std::string& line);
  /// The result. Throws on an error.
  Json call(const std::string& method, const Json& params = Json::object());
};

}  // namespace lasthit::test
