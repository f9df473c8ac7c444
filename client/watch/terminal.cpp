#include "client/watch/terminal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "client/cli/console.hpp"

namespace lasthit::watch {
namespace {

/// The alternate screen, no cursor and no wrapping; and the reverse.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_codes = "\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr int exit_code_for(int signal) {
  return signal == SIGINT || signal == SIGTERM ? 0 : 128 + signal;
}

/// A signal may land on any thread, such as the one that looks up host names. Its number goes
/// through this pipe to the thread that listens.
std::array<int, 2> signal_pipe{-1, -1};

void forward_signal(int signal) {
  const int earlier_error = errno;
  const auto number = static_cast<char>(signal);
  [[maybe_unused]] const ssize_t written = ::write(signal_pipe[1], &number, 1);
  errno = earlier_error;
}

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
  return ::isatty(STDOUT_FILENO) == 1 && cli::environment("TERM") != "dumb" && in_foreground();
}

Terminal::Terminal() {
  if (::pipe2(signal_pipe.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot listen for signals");
  }
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH}) {
    std::signal(signal, forward_signal);
  }
}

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
  std::array<pollfd, 3> sources{{{signal_pipe[0], POLLIN, 0},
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
  char signal = 0;
  if (::read(signal_pipe[0], &signal, 1) != 1) return std::nullopt;
  switch (signal) {
    case SIGWINCH:
      painted_.Reset();
      return std::nullopt;
    case SIGTSTP:
      suspend();
      return std::nullopt;
    default:
      return exit_code_for(signal);
  }
}

/// Returns when the job goes on.
void Terminal::suspend() {
  release();
  std::signal(SIGTSTP, SIG_DFL);
  std::raise(SIGTSTP);
  std::signal(SIGTSTP, forward_signal);
}

}  // namespace lasthit::watch
