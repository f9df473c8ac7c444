#include "client/cli/watch/terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "client/cli/console.hpp"
#include "client/cli/signals.hpp"

namespace lasthit::cli::watch {
namespace {

/// The alternate screen, no cursor and no wrapping; and the reverse.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_codes = "\x1b[?7h\x1b[?25h\x1b[?1049l";

/// A failure means that the terminal has hung up, which `listen` finds out.
void send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool in_foreground() {
  const pid_t owner = ::tcgetpgrp(STDOUT_FILENO);
  return owner <= 0 || owner == ::getpgrp();
}

bool quit_was_typed() {
  std::array<char, 256> keys{};
  const ssize_t count = ::read(STDIN_FILENO, keys.data(), keys.size());
  // Ctrl-C comes as a key from a terminal that sends no signals.
  return count > 0 &&
         std::string_view(keys.data(), static_cast<std::size_t>(count)).find_first_of("qQ\x03") !=
             std::string_view::npos;
}

}  // namespace

bool Terminal::available() {
  return ::isatty(STDOUT_FILENO) == 1 && environment("TERM") != "dumb" && in_foreground();
}

Terminal::Terminal() { on_interrupt(OnInterrupt::Queue); }

Size Terminal::size() {
  winsize size{};
  const bool known =
      ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
  return known ? Size{size.ws_col, size.ws_row} : Size{};
}

void Terminal::paint(TArray<std::string> lines) {
  if (!in_foreground()) return;
  if (!earlier_settings_) take();
  std::string changes;
  for (int32 row = 0; row < lines.Num(); ++row) {
    if (row < painted_.Num() && painted_[row] == lines[row]) continue;
    changes += fmt::format("\x1b[{};1H{}", row + 1, lines[row]);
  }
  send(changes);
  painted_ = std::move(lines);
}

std::optional<int> Terminal::listen(std::chrono::milliseconds limit) {
  const bool has_keys = earlier_settings_ && ::isatty(STDIN_FILENO) == 1;
  std::array<pollfd, 3> sources{{{signal_descriptor(), POLLIN, 0},
                                 {STDOUT_FILENO, 0, 0},
                                 {has_keys ? STDIN_FILENO : -1, POLLIN, 0}}};
  ::poll(sources.data(), sources.size(), static_cast<int>(limit.count()));
  const auto& [signals, output, keys] = sources;
  if (signals.revents != 0) return read_signal();
  if (output.revents != 0) return exit_code_for(SIGHUP);
  if (keys.revents != 0 && quit_was_typed()) return 0;
  return std::nullopt;
}

void Terminal::release() {
  if (!earlier_settings_) return;
  send(leave_codes);
  ::tcsetattr(STDOUT_FILENO, TCSANOW, &*earlier_settings_);
  earlier_settings_.reset();
  painted_.Reset();
}

void Terminal::take() {
  termios settings{};
  ::tcgetattr(STDOUT_FILENO, &settings);
  earlier_settings_ = settings;
  settings.c_lflag &= ~tcflag_t{ECHO | ICANON};
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  ::tcsetattr(STDOUT_FILENO, TCSANOW, &settings);
  send(enter_codes);
}

std::optional<int> Terminal::read_signal() {
  const std::optional<int> signal = take_signal();
  if (!signal) return std::nullopt;
  switch (*signal) {
    case SIGWINCH:
      painted_.Reset();
      return std::nullopt;
    case SIGTSTP:
      release();
      suspend_process();
      return std::nullopt;
    default:
      return exit_code_for(*signal);
  }
}

}  // namespace lasthit::cli::watch
