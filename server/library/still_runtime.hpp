// The outside, for a world that has none: time stands still, and nothing waits for later.
#pragma once

#include <random>

#include "server/base/runtime.hpp"

namespace lasthit {

class StillRuntime final : public Runtime {
 public:
  TimePoint now() const override { return {}; }
  int64 unix_ms() const override { return 0; }
  uint64 random() override {
    std::random_device device;
    return (uint64{device()} << 32) | device();
  }

  // Only a directory or a journal asks for these.
  void post(Job /*job*/) override { refuse(); }
  void call_at(TimePoint /*time*/, Job /*job*/) override { refuse(); }
  void in_background(Job /*job*/, JobDone /*done*/) override { refuse(); }
  ByteSource freeze(const ByteSource& /*source*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw std::logic_error("the library has no event loop"); }
};

}  // namespace lasthit
