// A world of the C library, for tests.
#pragma once

#include <lasthit.h>

#include <memory>

#include "tests/support/peer.hpp"

namespace lasthit::test {

inline std::string text_of(lasthit_bytes bytes) { return {bytes.data, bytes.size}; }

class Embedded {
 public:
  explicit Embedded(const char* options = nullptr, const std::string& file = "")
      : world_(lasthit_open(options, file.data(), file.size()), lasthit_close) {
    if (!world_) throw std::runtime_error(lasthit_error());
  }

  lasthit_world* get() const { return world_.get(); }
  std::string save() const { return text_of(lasthit_save(get())); }

  Json exchange(const std::string& line) const {
    return Json::parse(text_of(lasthit_call(get(), line.data(), line.size())));
  }
  /// The result. Throws on an error.
  Json call(const std::string& method, const Json& params = Json::object()) const {
    const Json reply = exchange(request(method, params.dump()));
    if (!reply.contains("result")) throw std::runtime_error(reply.dump());
    return reply["result"];
  }

 private:
  std::unique_ptr<lasthit_world, decltype(&lasthit_close)> world_;
};

}  // namespace lasthit::test
