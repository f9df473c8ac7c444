// A TCP connection that carries lines. It moves bytes only while its caller waits, and then both
// ways at once, so that two peers with full buffers cannot block each other.
#pragma once

#include <chrono>
#include <functional>
#include <lasthit/client/address.hpp>
#include <memory>
#include <optional>

namespace lasthit {

using Deadline = std::chrono::steady_clock::time_point;

/// Lets one thread serve many sockets. Once one of them is destroyed, the loop must not run again.
class EventLoop {
 public:
  EventLoop();

  /// Waits until something happens or the time comes, which it meets more finely than wait() does.
  /// Then handles what else is ready, but no more than `most_events`.
  void run(Deadline until, std::size_t most_events);

 private:
  friend class LineSocket;
  struct State;
  std::shared_ptr<State> state_;
};

class LineSocket {
 public:
  /// Starts to connect, and does not wait. Without a loop to share, it has one of its own.
  /// Throws ConnectionError.
  explicit LineSocket(const Address& address, const EventLoop* shared = nullptr);
  ~LineSocket();
  LineSocket(const LineSocket&) = delete;
  LineSocket& operator=(const LineSocket&) = delete;

  /// Goes on connecting, and returns false at the deadline. Throws ConnectionError.
  /// Until it has returned true, wait() and poll() must not be called.
  bool connect(Deadline deadline);
  bool connected() const;
  /// When the present step of connect() began: the look-up of the host, or the handshake.
  Deadline step_began() const;
  /// Throws the TimeoutError that names that step.
  [[noreturn]] void give_up_connecting() const;

  void queue(std::string_view bytes);
  bool has_unsent() const;

  /// The next line that has arrived whole, without its LF. It lasts until the next wait().
  std::optional<std::string_view> take_line();

  /// Waits until some bytes have moved, or returns false at the deadline. Call it when take_line()
  /// has no more. Throws ConnectionError once nothing more can arrive.
  bool wait(Deadline deadline);
  /// Like wait(), but moves only the bytes that can move at once.
  bool poll();

  /// These two take the place of wait() on a shared loop. The loop calls `on_arrival` after each
  /// read, and throws ConnectionError when the connection ends.
  void start_reading(std::function<void()> on_arrival);
  /// Sends what is queued, as soon as any earlier write is done.
  void start_writing();

  /// Closes the connection, and throws a ConnectionError that every later wait() repeats.
  [[noreturn]] void fail(const std::string& why);

 private:
  /// Fails if the server's host has vanished.
  void check_peer();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lasthit
