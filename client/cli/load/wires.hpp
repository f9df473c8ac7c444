// Many connections that carry lines, on one thread. Lines arrive only inside turn().
#pragma once

#include <functional>
#include <lasthit/containers/array.hpp>
#include <memory>

#include "client/cli/load/plan.hpp"

namespace lasthit::cli::load {

class Wires {
 public:
  using OnLine = std::function<void(int32 wire, std::string_view line, Clock::time_point arrived)>;

  /// Connects them all, or throws ConnectionError. Each gives the token, unless that is empty.
  Wires(const Address& address, std::string_view token, int32 count, OnLine on_line);
  ~Wires();
  Wires(const Wires&) = delete;
  Wires& operator=(const Wires&) = delete;

  /// What is appended here goes out with the next turn.
  TArray<char>& outbox(int32 wire);
  /// Starts sending it now.
  void flush(int32 wire);

  /// Sends, waits until something happens or the time comes, and hands over the lines that are in.
  /// Throws ConnectionError when a connection ends, RpcError if the token is refused, and whatever
  /// `on_line` throws.
  void turn(Clock::time_point until);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit::cli::load
