#include "server/service/call.hpp"

namespace lasthit {

void Call::admit(const Refusal& refusal, int32 rows) const {
  if (refusal && refusal->code() == ErrorCode::Conflict) throw RpcError(*refusal);
  if (guards_.long_list) throw RpcError(*guards_.long_list);
  if (refusal) throw RpcError(*refusal);

  // A read that proves too long is dropped afterwards. A write cannot be taken back.
  constexpr int64 longest_row = 128;
  const int64 longest_result = (int64{guards_.longest_list} + rows + 2) * longest_row;
  if (access_ == Access::Write && longest_result > room_) throw ReplyTooLong();
}

}  // namespace lasthit
