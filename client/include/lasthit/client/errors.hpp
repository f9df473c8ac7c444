// How a call can fail short of an answer. Unlike an RpcError, these leave it unknown whether the
// server ran the request.
#pragma once

#include <stdexcept>
#include <system_error>

namespace lasthit {

/// The server cannot be reached, has closed the connection, or does not speak the protocol.
class ConnectionError : public std::runtime_error {
 public:
  explicit ConnectionError(const std::string& message, std::error_code cause = {})
      : std::runtime_error(message), cause_(cause) {}

  /// The system's error, if that kept the first connection from being made.
  std::error_code cause() const { return cause_; }

 private:
  std::error_code cause_;
};

/// A write's reply was lost with its connection, and the server cannot give it again. The write may
/// have been applied. The client can still be used.
class ResultLost : public ConnectionError {
 public:
  using ConnectionError::ConnectionError;
};

/// ClientOptions::timeout has passed. The client can still be used.
class TimeoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The server came back with another world, or without something that the client had seen. The
/// client has sent it no request, and never will: every later wait throws this too.
class WorldChanged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lasthit
