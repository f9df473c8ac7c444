// A real session on the manual clock, with no socket. It requires every line that comes back to be
// JSON-RPC.
#pragma once

#include "server/service/session.hpp"

namespace lasthit::fuzz {

class Conversation {
 public:
  explicit Conversation(World& world) : service_(world, {.tick_rate = 0}) {}

  void send(std::string_view bytes);
  void hang_up();

  /// These two count notifications too. A line that cannot be read is an error and no request.
  uint64 requests() { return service_.figures().requests; }
  uint64 errors() { return service_.figures().errors; }

 private:
  Pause run();

  Service service_;
  Session session_{service_};
};

}  // namespace lasthit::fuzz
