// Every signal that the program handles. An interrupt is SIGINT, SIGTERM or SIGHUP; under nohup,
// SIGHUP stays ignored.
#pragma once

#include <lasthit/containers/core.hpp>
#include <optional>

namespace lasthit::cli {

enum class OnInterrupt : uint8 {
  /// The system's default, with which the program starts.
  Die,
  /// Exit with exit_code_for(signal), whatever the program is waiting for. See WholeOutput.
  Exit,
  /// The same, but SIGHUP too exits 0.
  Succeed,
  /// Set interrupted(), for work that must be finished or undone. A second Ctrl-C is as Die.
  Note,
  /// Keep it for take_signal(), along with SIGQUIT, SIGTSTP and SIGWINCH.
  Queue,
};

void on_interrupt(OnInterrupt response);
bool interrupted();
/// 0 for SIGINT and SIGTERM, and otherwise what a shell would report.
int exit_code_for(int signal);

/// Readable while a signal is queued.
int signal_descriptor();
std::optional<int> take_signal();
/// Stops the process as Ctrl-Z does, and returns when the job goes on.
void suspend_process();

/// Makes a write to a closed pipe fail with EPIPE.
void ignore_broken_pipes();

/// Puts off Exit and Succeed while it lives, so that what is printed meanwhile comes out whole.
/// A second Ctrl-C does not wait. For the main thread; they may nest.
class WholeOutput {
 public:
  WholeOutput();
  WholeOutput(const WholeOutput&) = delete;
  WholeOutput& operator=(const WholeOutput&) = delete;
  ~WholeOutput();
};

}  // namespace lasthit::cli
