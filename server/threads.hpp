// The threads that run worlds beside the first.
#pragma once

#include <sched.h>

#include <deque>
#include <fstream>
#include <thread>

#include "server/base/log.hpp"
#include "server/net/asio_runtime.hpp"

namespace lasthit {

/// Those that the process may run on, or as many as its control group has time for.
inline int32 usable_cores() {
  cpu_set_t cores;
  const int32 count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  int64 quota = 0;
  int64 period = 0;
  const bool has_quota = std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0;
  return has_quota ? static_cast<int32>(std::clamp<int64>((quota + period - 1) / period, 1, count))
                   : count;
}

/// The others would go on with a world that is half changed, so nothing is unwound.
[[noreturn]] inline void end_process(const char* why) {
  log::fatal(why);
  log::finish();
  std::_Exit(1);
}

/// For a thread's whole life.
void run_or_end_process(auto run) try { run(); } catch (const std::bad_alloc&) {
  end_process("out of memory");
} catch (const std::exception& error) {
  end_process(error.what());
}

/// Runs each runtime on a thread of its own, until it is destroyed.
class Threads {
 public:
  explicit Threads(std::deque<AsioRuntime>& runtimes) : runtimes_(&runtimes) {
    run_or_end_process([&] {
      for (AsioRuntime& runtime : runtimes)
        threads_.emplace_back([&runtime] { run_or_end_process([&] { runtime.run(); }); });
    });
  }
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() {
    for (AsioRuntime& runtime : *runtimes_) runtime.quit();
  }

 private:
  std::deque<AsioRuntime>* runtimes_;
  std::vector<std::jthread> threads_;
};

}  // namespace lasthit
