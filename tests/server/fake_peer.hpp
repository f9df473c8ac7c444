// A client of a FakeServer, which runs the server while it waits. It reads replies as plain text.
#pragma once

#include <doctest/doctest.h>

#include "tests/server/fake_server.hpp"
#include "tests/support/text.hpp"

namespace lasthit::test {

class FakePeer {
 public:
  explicit FakePeer(FakeServer& server)
      : runtime_(&server.runtime), link_(server.connect(SIZE_MAX)) {}

  FakeLink& link() { return *link_; }

  void send(const std::string& method, const std::string& params = "{}") {
    link_->send(R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":)" + params +
                "}\n");
  }
  /// All that has come so far.
  const std::string& received() { return received_ += link_->receive(); }
  /// Empty if the connection ends first.
  std::string read_line() {
    REQUIRE(runtime_->run_until([&] { return contains(received(), "\n") || link_->is_at_end(); }));
    const std::string line = received_.substr(0, received_.find('\n') + 1);
    received_.erase(0, line.size());
    return line;
  }
  std::string call(const std::string& method, const std::string& params = "{}") {
    send(method, params);
    return read_line();
  }

 private:
  FakeRuntime* runtime_;
  std::shared_ptr<FakeLink> link_;
  std::string received_;
};

inline bool is_result(const std::string& reply) { return contains(reply, R"("result":)"); }
inline bool is_error(const std::string& reply, int code) {
  return contains(reply, R"("code":)" + std::to_string(code));
}

}  // namespace lasthit::test
