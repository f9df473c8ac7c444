#include "client/cli/load/connections.hpp"

#include <fmt/format.h>

#include <lasthit/client/errors.hpp>

#include "client/line_socket.hpp"
#include "proto/codec/reply_reader.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit::cli::load {
namespace {

constexpr std::chrono::seconds connect_limit{10};

struct Connection {
  LineSocket socket;
  /// The replies to the token and to `subscribe`, which come before any other line.
  int32 openings_left = 0;

  void send_opening(const Bytes& line) {
    socket.queue(text_of(line));
    socket.start_writing();
    ++openings_left;
  }
};

class SocketConnections final : public Connections {
 public:
  explicit SocketConnections(const Plan& plan) {
    const int32 count = plan.connections + plan.subscribers;
    try {
      // They are all made first, so that they share one look-up of the host.
      while (all_.Num() < count) all_.Emplace(new Connection{LineSocket(plan.server, &loop_)});
      for (int32 at = 0; at < count; ++at)
        open(*all_[at], plan.token,
             plan.worlds.IsEmpty() ? "" : plan.worlds[at % plan.worlds.Num()]);
    } catch (const std::runtime_error& error) {
      throw ConnectionError(fmt::format("cannot open {} connections: {}", count, error.what()));
    }
    for (int32 index = 0; index < count; ++index) {
      if (index >= plan.connections) {
        Bytes line;
        write_request(line, {.method = Subscribe::method},
                      plan.subscription(plan, index - plan.connections));
        all_[index]->send_opening(line);
      }
      all_[index]->socket.start_reading([this, index] { take_lines(index); });
    }
  }

  Time now() const override { return Clock::now(); }
  void queue(int32 index, std::string_view line) override { all_[index]->socket.queue(line); }
  void flush(int32 index) override { all_[index]->socket.start_writing(); }
  void wait(Time until, const OnLine& on_line) override {
    on_line_ = &on_line;
    // Bounded, so that a flood of lines cannot keep the run from its schedule.
    loop_.run(until, 4 * all_.size());
  }

 private:
  static void open(Connection& connection, const std::string& token, const std::string& world) {
    LineSocket& socket = connection.socket;
    if (!socket.connect(Clock::now() + connect_limit)) socket.give_up_connecting();
    if (token.empty() && world.empty()) return;
    Bytes line;
    world.empty() ? write_greeting(line, token) : write_entry(line, token, world);
    connection.send_opening(line);
  }

  void take_lines(int32 index) {
    Connection& from = *all_[index];
    const Time arrived = Clock::now();
    while (const auto line = from.socket.take_line()) {
      if (from.openings_left == 0) {
        (*on_line_)(index, *line, arrived);
      } else if (const auto error = ReplyReader().read(*line).error) {
        throw RpcError(*error);
      } else {
        --from.openings_left;
      }
    }
  }

  EventLoop loop_;
  TArray<std::unique_ptr<Connection>> all_;
  const OnLine* on_line_ = nullptr;
};

}  // namespace

std::unique_ptr<Connections> connect_all(const Plan& plan) {
  return std::make_unique<SocketConnections>(plan);
}

}  // namespace lasthit::cli::load
