// All that the server takes from outside, beside its sockets and its data folder: the time, chance,
// and ways to have work done later or elsewhere. Tests hand in a fake one.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/base/clock.hpp"

namespace lasthit {

using Job = std::function<void()>;
/// Is told why a job failed, or nothing.
using JobDone = std::function<void(const std::optional<std::string>&)>;

using ByteSink = std::function<void(std::string_view)>;
/// Hands its bytes to a sink, piece by piece.
using ByteSource = std::function<void(const ByteSink&)>;

class Runtime : public Clock {
 public:
  virtual uint64 random() = 0;

  /// Runs a job on the world's thread, after the sockets have been polled.
  virtual void post(Job job) = 0;
  virtual void call_at(TimePoint time, Job job) = 0;
  /// Runs `job` on another thread, and then `done` on the world's.
  virtual void in_background(Job job, JobDone done) = 0;
  /// A source of the bytes that `source` would give now, whatever changes meanwhile. It is good
  /// once, on any thread. Both may throw std::runtime_error.
  virtual ByteSource freeze(const ByteSource& source) = 0;
};

}  // namespace lasthit
