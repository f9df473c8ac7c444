// All that the server takes from outside, beside its sockets and its data folder: the time, chance,
// and ways to have work done later or elsewhere. Tests hand in a fake one.
#pragma once

#include <functional>
#include <lasthit/containers/string.hpp>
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

/// One for each thread that runs worlds.
class Runtime : public Clock {
 public:
  /// By the wall clock, since 1970.
  virtual int64 unix_ms() const = 0;
  virtual uint64 random() = 0;

  /// Runs a job on this thread, after the sockets have been polled. Any thread may call it, and one
  /// thread's jobs run in order.
  virtual void post(Job job) = 0;
  virtual void call_at(TimePoint time, Job job) = 0;
  /// Runs `job` on another thread, and then `done` on this one. Any thread may call it.
  virtual void in_background(Job job, JobDone done) = 0;
  /// A source of the bytes that `source` would give now, whatever changes meanwhile. It is good
  /// once, on any thread. Both may throw std::runtime_error.
  virtual ByteSource freeze(const ByteSource& source) = 0;
};

/// 16 hex digits, such as an epoch is.
inline std::string random_word(Runtime& runtime) {
  return *FString::Printf("%016llx", static_cast<unsigned long long>(runtime.random()));
}

}  // namespace lasthit
