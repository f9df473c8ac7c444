// A connected stream, behind an interface so that tests can fake the network. Nothing blocks.
// Destroying it closes it; a job that waits on it may then still run.
#pragma once

#include <memory>
#include <span>

#include "server/base/runtime.hpp"

namespace lasthit {

struct Transfer {
  enum class State : uint8 { Open, Ended, Broken };

  std::size_t bytes = 0;  ///< 0 on an open stream means that it would block.
  State state = State::Open;
};

class Socket {
 public:
  virtual ~Socket() = default;

  virtual Transfer read(std::span<char> buffer) = 0;
  virtual Transfer write(std::string_view bytes) = 0;
  virtual void when_readable(Job job) = 0;
  virtual void when_writable(Job job) = 0;
  virtual void end_writing() = 0;
  /// Whether the peer's host has stopped answering. It costs a system call.
  virtual bool has_vanished() = 0;

  /// Gives the same connection on the thread of that runtime, or null if that fails.
  using Parcel = std::function<std::unique_ptr<Socket>(Runtime&)>;
  /// This one is then good only for destroying.
  virtual Parcel release() = 0;
};

}  // namespace lasthit
