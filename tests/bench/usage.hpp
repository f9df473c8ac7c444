// What another process has used, as the kernel counts it.
#pragma once

#include <sys/resource.h>

#include <ctime>

#include "tests/bench/suite.hpp"
#include "tests/support/process.hpp"

namespace lasthit::bench {

/// User and system time, of all its threads.
inline double cpu_seconds_of(const test::Process& process) {
  clockid_t clock = 0;
  timespec used{};
  require(::clock_getcpuclockid(process.id(), &clock) == 0 && ::clock_gettime(clock, &used) == 0,
          "the kernel tells the server's CPU time");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

inline double resident_bytes_of(const test::Process& process) {
  return static_cast<double>(process.resident_kibibytes()) * 1'024;
}

/// For this process and its children, which hold thousands of connections.
inline void allow_many_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace lasthit::bench
