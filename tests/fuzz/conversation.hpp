// A real session on the manual clock, with no socket. It requires every line that comes back to be
// JSON-RPC.
#pragma once

#include "tests/server/fake_runtime.hpp"
#include "tests/server/session_driver.hpp"

namespace lasthit::fuzz {

/// Whether it is a reply, a batch of replies or a notification.
bool is_json_rpc(std::string_view line);

class Conversation {
 public:
  explicit Conversation(Engine& engine) : service_(clock_, engine, {.tick_rate = 0}) {}

  void send(std::string_view bytes);
  void hang_up() { send("\n"); }

  /// These two count notifications too. A line that cannot be read is an error and no request.
  uint64 requests() { return service_.default_one()->figures().requests; }
  uint64 errors() { return service_.default_one()->figures().errors; }

 private:
  test::FakeRuntime clock_;
  Service service_;
  test::SessionDriver driver_{clock_, service_};
};

}  // namespace lasthit::fuzz
