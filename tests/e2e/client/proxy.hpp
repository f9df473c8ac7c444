// A proxy that loses replies. It serves one connection at a time, and passes no notifications.
#pragma once

#include <mutex>
#include <thread>

#include "tests/support/fixture.hpp"

namespace lasthit::test {

/// Its clients must be gone before it is.
class Proxy {
 public:
  explicit Proxy(Endpoint server) : server_(std::move(server)) {
    listener_.listen();
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy() {
    thread_.request_stop();
    wake();
  }

  const Endpoint& address() const { return listener_.address(); }
  /// The next request of this method runs, as do all that were sent behind it, but the client gets
  /// the end of the stream in place of their replies. Its next connection may lead elsewhere.
  void cut_at(const std::string& method, const std::optional<Endpoint>& then = {}) {
    const std::scoped_lock lock(mutex_);
    cut_method_ = method;
    next_server_ = then;
  }
  int cuts() const {
    const std::scoped_lock lock(mutex_);
    return cuts_;
  }
  /// Those of the newest connection.
  std::vector<std::string> methods() const {
    const std::scoped_lock lock(mutex_);
    return methods_;
  }

 private:
  void wake() const noexcept try { const Socket last(address()); } catch (const std::exception&) {
    return;  // The thread's wait then runs out by itself.
  }

  void serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      try {
        Socket front = listener_.accept();
        if (!stop.stop_requested()) relay(front);
      } catch (const std::exception&) {
        continue;  // One side has gone, and the other now sees that.
      }
    }
  }

  void relay(Socket& front) {
    Socket back(begin_connection());
    bool is_cut = false;
    while (!front.at_end()) {
      const std::string line = front.read_line();
      const bool cuts_here = note(Json::parse(line).at("method"));
      back.send_line(line);
      const std::string reply = back.read_line();
      if (cuts_here) front.half_close();
      is_cut |= cuts_here;
      if (!is_cut) front.send_line(reply);
    }
  }

  Endpoint begin_connection() {
    const std::scoped_lock lock(mutex_);
    methods_.clear();
    return server_;
  }

  /// Whether to cut here.
  bool note(const std::string& method) {
    const std::scoped_lock lock(mutex_);
    methods_.push_back(method);
    if (method != cut_method_) return false;
    cut_method_.clear();
    ++cuts_;
    server_ = next_server_.value_or(server_);
    return true;
  }

  Listener listener_;
  mutable std::mutex mutex_;
  Endpoint server_;
  std::optional<Endpoint> next_server_;
  std::string cut_method_;
  std::vector<std::string> methods_;
  int cuts_ = 0;
  std::jthread thread_;
};

}  // namespace lasthit::test
