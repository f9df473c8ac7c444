// The terminal on standard output, taken over for a full-screen view.
#pragma once

#include <termios.h>

#include "client/cli/watch/render.hpp"

namespace lasthit::cli::watch {

class Terminal {
 public:
  /// Whether standard output is a terminal that can move its cursor, and is this job's to use.
  static bool available();

  /// One to a process: it keeps the signals that end, suspend or resize until the process exits.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { release(); }

  static Size size();
  /// Writes only the lines that differ from those on the screen.
  void paint(TArray<std::string> lines);
  /// Attends to keys and signals for at most so long. Gives an exit code if one says to quit.
  std::optional<int> listen(std::chrono::milliseconds limit);
  /// Puts everything back as it was, until the next paint.
  void release();

 private:
  void take();
  std::optional<int> read_signal();

  std::optional<termios> earlier_settings_;  ///< Set while the terminal is taken.
  TArray<std::string> painted_;
};

}  // namespace lasthit::cli::watch
