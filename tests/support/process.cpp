#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>

namespace lasthit::test {
namespace {

std::vector<std::string> environment_for(const Launch& launch) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::string name = text.substr(0, text.find('='));
    if (name.starts_with("LASTHIT_") || name == "NO_COLOR") continue;
    if (!launch.environment.contains(name)) entries.push_back(text);
  }
  for (const auto& [name, value] : launch.environment) {
    entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between fork and exec, where nothing may allocate.
bool prepare_child(pid_t parent, const std::array<Descriptor, 3>& streams, const Launch& launch) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent) return false;
  if (launch.keyboard && ::setpgid(0, 0) != 0) return false;
  int number = 0;
  for (const Descriptor& stream : streams) {
    if (::dup2(stream.get(), number++) < 0) return false;
  }
  for (const auto& [resource, value] : launch.limits) {
    const rlimit limit{value, value};
    if (::setrlimit(resource, &limit) != 0) return false;
  }
  return true;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace

Process::Process(const std::string& program, const Launch& launch) {
  std::ofstream(streams_.path() / "in") << launch.input;
  const std::array streams = open_streams(launch);
  Arguments arguments = launch.arguments;
  arguments.insert(arguments.begin(), program);
  std::vector<std::string> environment = environment_for(launch);
  const std::vector<char*> argv = c_strings(arguments);
  const std::vector<char*> envp = c_strings(environment);

  const pid_t parent = ::getpid();
  id_ = checked(::fork(), "fork");
  if (id_ != 0) return;
  if (prepare_child(parent, streams, launch)) ::execve(argv[0], argv.data(), envp.data());
  ::_exit(127);
}

Process::~Process() {
  if (exit_code_) return;
  ::kill(id_, SIGKILL);
  reap(0);
}

bool Process::running() {
  const bool ended = reap(WNOHANG);
  drain_terminal();
  return !ended;
}

bool Process::asleep() const { return in_state('S'); }
bool Process::suspended() const { return in_state('T'); }

bool Process::in_state(char letter) const {
  const std::string status = read_file("/proc/" + std::to_string(id_) + "/status");
  return status.find(std::string("State:\t") + letter) != std::string::npos;
}

std::int64_t Process::resident_kibibytes() const {
  std::ifstream status("/proc/" + std::to_string(id_) + "/status");
  for (std::string word; status >> word;) {
    if (std::int64_t size = 0; word == "VmRSS:" && status >> size) return size;
  }
  throw std::runtime_error("/proc does not tell the process's memory");
}

void Process::signal(int number) {
  if (running()) checked(::kill(id_, number), "kill");
}

Outcome Process::wait(std::chrono::milliseconds limit) {
  if (!wait_until([this] { return !running(); }, limit)) {
    signal(SIGKILL);
    reap(0);
  }
  return {exit_code_.value_or(-1), out(), err()};
}

void Process::type(std::string_view keys) {
  checked(static_cast<int>(::write(terminal_.get(), keys.data(), keys.size())), "write");
}

void Process::resize(unsigned short columns, unsigned short rows) {
  const winsize size{.ws_row = rows, .ws_col = columns};
  checked(::ioctl(terminal_.get(), TIOCSWINSZ, &size), "ioctl");
  signal(SIGWINCH);  // The kernel sends it only for a controlling terminal.
}

bool Process::echoes() const {
  termios settings{};
  checked(::tcgetattr(terminal_.get(), &settings), "tcgetattr");
  return (settings.c_lflag & ECHO) != 0;
}

std::string Process::out() const { return terminal_text_ + read_file(streams_.path() / "out"); }
std::string Process::err() const { return read_file(streams_.path() / "err"); }

Descriptor Process::open_stream(const char* name, int mode) const {
  const std::filesystem::path path = streams_.path() / name;
  return Descriptor(checked(::open(path.c_str(), mode | O_CREAT | O_CLOEXEC, 0600), "open"));
}

std::array<Descriptor, 3> Process::open_streams(const Launch& launch) {
  Descriptor out = launch.terminal ? open_terminal(!launch.keyboard) : open_stream("out", O_WRONLY);
  Descriptor in = launch.keyboard
                      ? Descriptor(checked(::fcntl(out.get(), F_DUPFD_CLOEXEC, 0), "fcntl"))
                      : open_stream("in", O_RDONLY);
  return {std::move(in), std::move(out), open_stream("err", O_WRONLY)};
}

Descriptor Process::open_terminal(bool raw) {
  constexpr int mode = O_RDWR | O_NOCTTY | O_CLOEXEC;
  terminal_ = Descriptor(checked(::posix_openpt(mode | O_NONBLOCK), "posix_openpt"));
  checked(::unlockpt(terminal_.get()), "unlockpt");
  std::array<char, 64> name{};
  checked(-::ptsname_r(terminal_.get(), name.data(), name.size()), "ptsname_r");
  Descriptor child_side(checked(::open(name.data(), mode), "open"));
  if (!raw) return child_side;

  // Raw, so that LF does not come back as CRLF.
  termios settings{};
  checked(::tcgetattr(child_side.get(), &settings), "tcgetattr");
  ::cfmakeraw(&settings);
  checked(::tcsetattr(child_side.get(), TCSANOW, &settings), "tcsetattr");
  return child_side;
}

void Process::drain_terminal() {
  std::array<char, 4096> chunk{};
  while (terminal_.get() >= 0) {
    const ssize_t size = ::read(terminal_.get(), chunk.data(), chunk.size());
    if (size <= 0) return;
    terminal_text_.append(chunk.data(), static_cast<size_t>(size));
  }
}

bool Process::reap(int options) {
  int status = 0;
  if (!exit_code_ && ::waitpid(id_, &status, options) == id_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_code_.has_value();
}

}  // namespace lasthit::test
