// One line on standard error that is rewritten as work goes on, if that is a terminal.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

namespace lasthit::cli::roster {

class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::string_view text) {
    shown_ = isatty(STDERR_FILENO) == 1;
    if (shown_) fmt::print(stderr, "\r{}\x1b[K", text);
  }

 private:
  bool shown_ = false;
};

}  // namespace lasthit::cli::roster
