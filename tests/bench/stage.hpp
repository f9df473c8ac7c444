// The real server on the manual clock, which skips no window. So a row's time is the server's CPU
// time for all of one tick: its writes, its walking, its views, and sending them.
#pragma once

#include "tests/bench/usage.hpp"
#include "tests/bench/world_model.hpp"

namespace lasthit::bench {

inline constexpr int ticks = 120;

class Stage {
 public:
  BulkConnection& game() { return game_; }
  std::string call(const std::string& method, const std::string& params) {
    std::string reply = game_.ask({request_line(method, params), 1});
    require(reply.find(R"("result")") != std::string::npos, "the server takes the request");
    return reply;
  }
  void subscribe(const std::string& params) { call("subscribe", params); }

  /// A ping's reply marks the end of a tick's lines.
  std::string step() {
    return game_.ask_until(request_line("step") + R"({"jsonrpc":"2.0","id":"end","method":"ping"})"
                                                  "\n",
                           R"("id":"end")");
  }

  /// next_writes() gives each tick's requests. The first ticks are not timed.
  void measure(benchmark::State& state, auto next_writes) {
    for (int warm_up = 0; warm_up < 5; ++warm_up) {
      game_.ask(next_writes());
      step();
    }
    double bytes = 0;
    double notices = 0;
    double step_seconds = 0;
    while (state.KeepRunning()) {
      const Burst& writes = next_writes();
      const double before = cpu_seconds_of(host_.server.process());
      std::string text = game_.ask(writes);
      const double written = cpu_seconds_of(host_.server.process());
      text += step();
      const double after = cpu_seconds_of(host_.server.process());
      state.SetIterationTime(after - before);
      step_seconds += after - written;
      require(text.find(R"("error")") == std::string::npos, "no request is refused");
      bytes += static_cast<double>(text.size());
      notices += static_cast<double>(std::ranges::count(text, '\n') - writes.reply_lines - 2);
    }
    state.counters["KB"] = bytes / ticks / 1'000;
    state.counters["step_ms"] = step_seconds / ticks * 1'000;
    state.counters["notices"] = notices / ticks;
  }

 private:
  ConnectedServer host_{{"--monsters", "0", "--tick-rate", "0"}};
  BulkConnection game_{host_.server.address().port};
};

inline void by_tick(benchmark::internal::Benchmark* run) {
  run->Iterations(ticks)->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace lasthit::bench
