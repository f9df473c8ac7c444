// A child process whose output is kept.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/descriptor.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/wait.hpp"

namespace lasthit::test {

using Arguments = std::vector<std::string>;

struct Launch {
  Arguments arguments;
  /// Set on top of the test's own, of which `LASTHIT_*` and `NO_COLOR` are left out.
  std::map<std::string, std::string> environment;
  std::string input;
  std::map<int, rlim_t> limits;  ///< Soft and hard, by `RLIMIT_*`.
  bool terminal = false;         ///< Standard output is a pseudo-terminal.
  /// With `terminal`: standard input is that too, with echo on, and the process can be suspended.
  bool keyboard = false;
};

struct Outcome {
  int exit_code = 0;  ///< 128 plus the signal's number, if one ended it.
  std::string out;
  std::string err;
};

/// Killed at the end of the scope, or when the thread that started it ends, a crash included.
class Process {
 public:
  Process(const std::string& program, const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  bool running();
  /// Whether its main thread is blocked just now. One that spins never is.
  bool asleep() const;
  bool suspended() const;
  std::int64_t resident_kibibytes() const;
  void signal(int number);
  /// Kills a process that outlasts `limit`, which shows in the exit code.
  Outcome wait(std::chrono::milliseconds limit = patience);

  /// These three are for a process with a terminal.
  void type(std::string_view keys);
  void resize(unsigned short columns, unsigned short rows);
  bool echoes() const;

  /// What it has written so far.
  std::string out() const;
  std::string err() const;

 private:
  Descriptor open_stream(const char* name, int mode) const;
  std::array<Descriptor, 3> open_streams(const Launch& launch);
  Descriptor open_terminal(bool raw);
  bool in_state(char letter) const;
  void drain_terminal();
  bool reap(int options);

  TempFolder streams_;
  Descriptor terminal_;
  std::string terminal_text_;
  pid_t id_ = -1;
  std::optional<int> exit_code_;
};

}  // namespace lasthit::test
