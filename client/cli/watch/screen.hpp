// The live view. A thread of its own draws it and listens to the user, so that no wait for the
// server holds up either.
#pragma once

#include <mutex>
#include <thread>

#include "client/cli/watch/terminal.hpp"

namespace lasthit::cli::watch {

/// When the user quits, it restores the terminal and ends the process.
class Screen {
 public:
  Screen(ViewState state, bool colour);

  void show(Sample sample);
  void lose(std::string reason);
  static void rest(std::chrono::milliseconds duration) { std::this_thread::sleep_for(duration); }

 private:
  using Clock = std::chrono::steady_clock;

  void run(const std::stop_token& stop);
  TArray<std::string> draw_now();

  bool colour_;
  Terminal terminal_;
  std::mutex mutex_;  ///< Guards the next two.
  ViewState state_;
  Clock::time_point sampled_ = Clock::now();
  std::jthread thread_;
};

}  // namespace lasthit::cli::watch
