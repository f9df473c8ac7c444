// Carries out one request, and writes its result.
#pragma once

#include "server/rpc/service.hpp"

namespace lasthit {

struct Call {
  Service& service;
  Subscriber& subscriber;
  TimeSlice& slice;
  Terms terms;
  JsonWriter result;
  int64 room = 0;  ///< For the result, in bytes.
  /// If set, `ping` and `info` tell of this, and not of the world as it is now.
  const Progress* safe_progress = nullptr;
  /// Set in place of a result. The session replies when this snapshot has finished.
  std::optional<uint64> awaited_snapshot;
};

/// Throws RpcError.
void carry_out(RequestPointer request, Call& call);

}  // namespace lasthit
