// The live view. A thread of its own draws it and listens to the user, so that no wait for the
// server holds up either.
#pragma once

#include <mutex>
#include <thread>

#include "client/watch/terminal.hpp"

namespace lasthit::watch {

/// When the user quits, it restores the terminal and ends the process.
class Screen {
 public:
  Screen(Scene scene, bool colour);

  void show(Sample sample);
  void lose(std::string reason);
  static void rest(std::chrono::milliseconds duration) { std::this_thread::sleep_for(duration); }

 private:
  using Clock = std::chrono::steady_clock;

  void run(const std::stop_token& stop);
  TArray<std::string> picture();

  bool colour_;
  Terminal terminal_;
  std::mutex mutex_;  ///< Guards the next two.
  Scene scene_;
  Clock::time_point sampled_ = Clock::now();
  std::jthread thread_;
};

}  // namespace lasthit::watch
