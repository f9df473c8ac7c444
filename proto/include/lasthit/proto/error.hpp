// Why a request was refused.
#pragma once

#include <lasthit/containers/core.hpp>
#include <optional>
#include <stdexcept>
#include <string>

namespace lasthit {

/// In order of precedence: where several apply, the server answers with the first.
enum class ErrorCode : int16 {
  NotJson = -32700,
  NotARequest = -32600,
  BadToken = -32001,
  NoSuchMethod = -32601,
  ReadOnly = -32006,
  BadParameter = -32602,
  StaleNumber = -32004,
  Conflict = -32003,
  PastLimit = -32002,
  StorageFailed = -32005,
};

/// Which limit a request passed. The server counts refusals by it; it does not travel to clients.
enum class Limit : uint8 {
  Line,
  Nesting,
  Batch,
  List,
  Reply,
  Monsters,
  Ids,
  Kinds,
  Effects,
  Step,
  Subscriptions,
  Connections,
  Buffers,
  Memory,
  Resists,
};

/// A JSON-RPC error. The request that got it changed nothing.
class RpcError : public std::runtime_error {
 public:
  RpcError(ErrorCode code, const std::string& message, std::optional<uint64> last = {})
      : std::runtime_error(message), code_(code), last_(last) {}
  RpcError(Limit limit, const std::string& message)
      : std::runtime_error(message), code_(ErrorCode::PastLimit), limit_(limit) {}

  ErrorCode code() const { return code_; }
  /// With StaleNumber, the highest number that the writer has had applied.
  std::optional<uint64> last() const { return last_; }
  std::optional<Limit> limit() const { return limit_; }

 private:
  ErrorCode code_;
  std::optional<Limit> limit_;
  std::optional<uint64> last_;
};

}  // namespace lasthit
