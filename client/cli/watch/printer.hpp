// Samples as plain lines or JSON lines, for a pipe, a file or a dumb terminal.
#pragma once

#include "client/cli/console.hpp"
#include "client/cli/watch/sample.hpp"

namespace lasthit::cli::watch {

class Printer {
 public:
  explicit Printer(const Console& console) : console_(console) {}

  /// Prints each death, and then the window if it has changed.
  void show(const Sample& sample);
  void lose(const std::string& reason);
  /// Throws OutputClosed as soon as the reader goes, though there be nothing to print.
  static void rest(std::chrono::milliseconds duration);

 private:
  void announce_return(const InfoResult& info);
  void print_text(const Sample& sample);
  void print_json(const Sample& sample);
  bool window_changed(std::string_view window);

  const Console& console_;
  std::optional<std::string> last_window_;
  std::string epoch_;
  bool lost_ = false;
};

}  // namespace lasthit::cli::watch
