// A real session with line framing, and no socket.
#pragma once

#include "server/host/service.hpp"
#include "server/net/line_framing.hpp"
#include "server/rpc/session.hpp"

namespace lasthit::test {

class SessionDriver {
 public:
  SessionDriver(const Clock& clock, Service& service)
      : clock_(&clock), service_(&service), session_(service, end_line) {}

  Session& session() { return session_; }

  /// Runs all that the bytes complete, and returns what may be sent. With a `deadline` that has
  /// passed, every turn is as short as it can be, so that batches pause between their members.
  std::string send(std::string_view bytes, TimePoint deadline = TimePoint::max()) {
    input_.append(bytes);
    std::string output;
    for (bool more = true; more;) {
      TimeSlice slice(*clock_, deadline);
      const Pause pause = session_.run(slice);
      more = pause == Pause::NeedsMessage ? receive(slice) : pause == Pause::OutOfTime;
      if (pause == Pause::NeedsMessage && more) continue;
      const std::string sent = read();
      more |= pause == Pause::OutboxFull && !sent.empty();
      output += sent;
      if (deadline != TimePoint::max()) session_.shrink();
    }
    return output;
  }

  /// What may be sent now.
  std::string read() {
    service_->default_one()->write_journal();
    std::string output;
    for (std::string_view bytes; !(bytes = session_.output().bytes).empty();) {
      output += bytes;
      session_.mark_sent(bytes.size());
    }
    return output;
  }

 private:
  bool receive(TimeSlice& slice) try {
    const auto message = next_message(input_, session_.line_limit());
    if (message) session_.receive(*message, slice);
    return message.has_value();
  } catch (const RpcError& error) {
    session_.end(&error);
    return false;
  }

  const Clock* clock_;
  Service* service_;
  LineBuffer input_;
  Session session_;
};

}  // namespace lasthit::test
