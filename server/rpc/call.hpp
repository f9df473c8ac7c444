// One request on its way through the server.
#pragma once

#include "server/rpc/hosted_world.hpp"
#include "server/rpc/tickets.hpp"

namespace lasthit {

class Directory;
class Host;
struct Call;

/// What the directory has made of a request.
struct Outcome {
  /// Writes the result or throws RpcError, on the session's thread. Null if the journal has failed
  /// meanwhile, so that nobody can tell whether the request will last.
  std::function<void(Call&)> finish;
  WorldHandle destination;  ///< If set, the session goes there first.
};
using Done = std::function<void(Outcome)>;
/// It runs on the directory's thread, and either throws RpcError or sees that `Done` is called.
using Errand = std::function<void(Directory&, const Done&)>;

/// A world's file, between two pages.
struct FileInTransit {
  std::string key;  ///< The method and the world.
  std::string file;
};

struct Call {
  Host& host;
  const WorldHandle& world;
  Subscriber& subscriber;
  TimeSlice& slice;
  FileInTransit& transfer;
  Terms terms;
  JsonWriter result;
  int64 room = 0;  ///< For the result, in bytes.
  /// If set, `ping` and `info` tell of this, and not of the world as it is now.
  const Progress* safe_progress = nullptr;
  bool is_nowhere = false;  ///< The session is in no world, and only lodges in the default one.
  Errand errand;            ///< Set in place of a result.
};

/// The engine's checks, for a request that is carried out elsewhere.
void check_request(const auto& request, const Call& call, Refusal own = {}) {
  call.world->engine().check(request, call.terms, [&] { return Admission{own}; });
}

template <typename Result>
Outcome outcome_with(Result result) {
  return {[result = MoveTemp(result)](Call& call) { call.result.value(result); }};
}

inline RpcError no_such_world(const std::string& why, ErrorPath path = {}) {
  return {Reason::NoSuchWorld, why, {MoveTemp(path)}};
}

}  // namespace lasthit
