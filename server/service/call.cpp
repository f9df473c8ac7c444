#include "server/service/call.hpp"

namespace lasthit {

void Call::admit(const Refusal& refusal, int32 rows) const {
  if (guards_.once) {
    if (const Refusal stale = admit_once(world(), *guards_.once)) throw RpcError(*stale);
  }
  if (guards_.epoch && !service_->epoch().Equals(*guards_.epoch)) {
    throw RpcError(ErrorCode::Conflict, "epoch is not the current one; the server has restarted");
  }
  if (refusal && refusal->code() == ErrorCode::Conflict) throw RpcError(*refusal);
  if (guards_.long_list) throw RpcError(*guards_.long_list);
  if (refusal) throw RpcError(*refusal);

  // A read that proves too long is dropped afterwards. A write cannot be taken back.
  constexpr int64 longest_row = 128;
  const int64 longest_result = (int64{guards_.longest_list} + rows + 2) * longest_row;
  if (access_ > Access::Read && longest_result > room_) throw ReplyTooLong();

  if (access_ != Access::Status && service_->storage_failed()) {
    throw RpcError(ErrorCode::StorageFailed,
                   "storage has failed: " + *service_->store()->failure());
  }
}

}  // namespace lasthit
