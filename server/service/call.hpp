// One request, as its handler sees it. A handler decodes, admits, acts and replies, in that order.
// Until it is admitted it changes nothing, and any step before that may throw an RpcError.
#pragma once

#include "proto/codec/json_writer.hpp"
#include "server/service/service.hpp"
#include "server/world/admission.hpp"

namespace lasthit {

enum class Access : uint8 {
  Status,  ///< Works even when storage has failed.
  Read,
  Connection,  ///< Changes only its own connection.
  Write,
};

struct ReplyTooLong : RpcError {
  ReplyTooLong() : RpcError(Limit::Reply, "the reply's line would be longer than 64 MiB") {}
};

class Call {
 public:
  /// The result goes to `out`, where `room` bytes are left for it.
  Call(Service& service, Subscriber& subscriber, const RequestLine& request, Access access,
       Bytes& out, int64 room)
      : service_(&service),
        subscriber_(&subscriber),
        request_(&request),
        access_(access),
        out_(&out),
        room_(room) {
    guards_.takes_once = access == Access::Write;
  }

  Subscriber& subscriber() const { return *subscriber_; }
  Service& service() const { return *service_; }
  const World& world() const { return service_->world(); }

  template <typename Request>
  Request decode() {
    return request_->decode<Request>(world().roster().flags().names(), guards_);
  }

  /// Throws the first error in the protocol's order, of the checks that all methods share and the
  /// handler's own. `rows` is the most that a write can return beyond the items of its lists.
  void admit(const Refusal& refusal = {}, int32 rows = 0) const;

  auto commit(const auto& command) { return service_->commit(command, guards_.once); }

  void reply(const auto& result) { JsonWriter(*out_).value(result); }
  /// In place of a reply: the session gives it when the snapshot is on disk.
  void reply_after_snapshot() { snapshot_ = service_->store()->request_snapshot(); }
  std::optional<uint64> awaited_snapshot() const { return snapshot_; }
  /// For a result that is JSON already, in part or whole.
  JsonWriter reply_writer() { return JsonWriter(*out_); }

 private:
  Service* service_;
  Subscriber* subscriber_;
  const RequestLine* request_;
  Access access_;
  Bytes* out_;
  int64 room_;
  RequestGuards guards_;
  std::optional<uint64> snapshot_;
};

}  // namespace lasthit
