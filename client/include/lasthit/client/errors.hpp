// How a call can fail short of an answer. Unlike an RpcError, these leave it unknown whether the
// server ran the request.
#pragma once

#include <stdexcept>

namespace lasthit {

/// The server cannot be reached, has closed the connection, or does not speak the protocol.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// ClientOptions::timeout has passed. The client can still be used.
class TimeoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lasthit
