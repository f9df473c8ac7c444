#include "client/cli/signals.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace lasthit::cli {
namespace {

std::atomic<OnInterrupt> chosen = OnInterrupt::Die;
std::atomic<int> noted = 0;       ///< The last interrupt, or 0.
std::atomic<int> open_holds = 0;  ///< How many WholeOutputs live.
/// A signal may land on any thread. Its number goes through this pipe to the one that listens.
std::array<int, 2> queue{-1, -1};

void enqueue(int signal) {
  const int earlier_error = errno;
  const auto number = static_cast<char>(signal);
  [[maybe_unused]] const ssize_t written = ::write(queue[1], &number, 1);
  errno = earlier_error;
}

/// The signal takes effect once its handler has returned.
void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool exits() { return chosen == OnInterrupt::Exit || chosen == OnInterrupt::Succeed; }

void exit_on(int signal) { std::_Exit(chosen == OnInterrupt::Succeed ? 0 : exit_code_for(signal)); }

void handle(int signal) {
  const OnInterrupt response = chosen;
  if (response == OnInterrupt::Queue) return enqueue(signal);
  // A terminal that closes can send several hang-ups, and they are not a user who insists.
  const bool insists = noted.exchange(signal) != 0 && signal != SIGHUP;
  if (exits()) {
    if (open_holds == 0 || insists) exit_on(signal);
  } else if (response == OnInterrupt::Die || insists) {
    die_of(signal);
  }
}

void open_queue() {
  if (::pipe2(queue.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot listen for signals");
  }
  for (const int signal : {SIGQUIT, SIGTSTP, SIGWINCH}) std::signal(signal, enqueue);
}

}  // namespace

void on_interrupt(OnInterrupt response) {
  if (response == OnInterrupt::Queue && queue[0] < 0) open_queue();
  chosen = response;
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handle);
  if (std::signal(SIGHUP, handle) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool interrupted() { return noted != 0; }

int exit_code_for(int signal) { return signal == SIGINT || signal == SIGTERM ? 0 : 128 + signal; }

int signal_descriptor() { return queue[0]; }

std::optional<int> take_signal() {
  unsigned char signal = 0;
  if (::read(queue[0], &signal, 1) != 1) return std::nullopt;
  return signal;
}

void suspend_process() {
  const auto earlier = std::signal(SIGTSTP, SIG_DFL);
  std::raise(SIGTSTP);
  std::signal(SIGTSTP, earlier);
}

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

WholeOutput::WholeOutput() {
  if (exits() && open_holds == 0) {
    // A reader that has stalled is waited for here, where Ctrl-C still works at once.
    pollfd output{STDOUT_FILENO, POLLOUT, 0};
    ::poll(&output, 1, -1);
  }
  ++open_holds;
}

WholeOutput::~WholeOutput() {
  if (--open_holds == 0 && exits() && interrupted()) exit_on(noted);
}

}  // namespace lasthit::cli
