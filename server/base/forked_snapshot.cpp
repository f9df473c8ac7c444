#include "server/base/forked_snapshot.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <lasthit/proto/limits.hpp>
#include <system_error>

namespace lasthit {
namespace {

[[noreturn]] void fail(const char* action) {
  throw std::system_error(errno, std::generic_category(), std::string("cannot ") + action);
}

[[noreturn]] void run_child(const ByteSource& source, int pipe) noexcept {
  // The server's sockets and its lock must not outlive it in here, nor its signals arrive here.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
  dup2(pipe, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  [[maybe_unused]] const int niceness = nice(5);  // The tick comes first.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // If memory runs out, the kernel should end this process and spare the server.
  [[maybe_unused]] const ssize_t adjusted =
      write(open("/proc/self/oom_score_adj", O_WRONLY), "1000", 4);
  try {
    source([](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(STDIN_FILENO, bytes.data(), bytes.size());
        if (written <= 0) _exit(1);
        bytes.remove_prefix(static_cast<std::size_t>(written));
      }
    });
  } catch (const std::bad_alloc&) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

ForkedSnapshot::ForkedSnapshot(const ByteSource& source) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("make a pipe");
  pipe_ = UniqueFd(ends[0]);
  const UniqueFd writing_end(ends[1]);
  fcntl(pipe_.get(), F_SETPIPE_SZ, limits::mebibyte);  // Only for speed, so it may fail.
  child_ = fork();
  if (child_ < 0) fail("fork");
  if (child_ == 0) run_child(source, writing_end.get());
}

void ForkedSnapshot::read_into(const ByteSink& sink) {
  std::string buffer(std::size_t{64} * 1'024, '\0');
  for (int silences = 0;;) {
    pollfd readable{.fd = pipe_.get(), .events = POLLIN};
    if (TEMP_FAILURE_RETRY(poll(&readable, 1, 100)) == 0) {
      if (++silences == 100) throw std::runtime_error("the snapshot's process has stopped");
      sink({});
      continue;
    }
    silences = 0;
    const ssize_t bytes = TEMP_FAILURE_RETRY(read(pipe_.get(), buffer.data(), buffer.size()));
    if (bytes == 0) break;
    if (bytes < 0) fail("read from the snapshot's process");
    sink({buffer.data(), static_cast<std::size_t>(bytes)});
  }
  if (!child_succeeded())
    throw std::runtime_error("the snapshot's process died; memory may be short");
}

ForkedSnapshot::~ForkedSnapshot() {
  if (child_ > 0) kill(child_, SIGKILL);
  child_succeeded();
}

bool ForkedSnapshot::child_succeeded() {
  pipe_ = UniqueFd();
  int status = 1;
  if (child_ > 0) TEMP_FAILURE_RETRY(waitpid(child_, &status, 0));
  child_ = -1;
  return status == 0;
}

}  // namespace lasthit
