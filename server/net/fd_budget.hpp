// Shares out the process's file descriptors, so that clients cannot take those that the journal,
// a snapshot or a health check needs.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <lasthit/containers/core.hpp>

namespace lasthit {

struct FdBudget {
  /// Clients that are being told that the server is full.
  static constexpr int32 turned_away = 8;
  static constexpr int32 files = 8;

  int32 clients = 0;
  int32 http_clients = 0;
};

/// Raises the soft limit as far as `wanted` needs and may, and returns what fits.
inline FdBudget fit_fd_budget(FdBudget wanted) {
  std::error_code no_proc;
  const auto open =
      std::distance(std::filesystem::directory_iterator("/proc/self/fd", no_proc), {});
  const int64 kept = (no_proc ? 16 : open) + FdBudget::turned_away + FdBudget::files;
  const auto needed = static_cast<rlim_t>(kept + wanted.clients + wanted.http_clients);

  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::clamp(needed, limit.rlim_cur, limit.rlim_max), limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  if (limit.rlim_cur >= needed) return wanted;

  const auto spare = static_cast<int32>(static_cast<int64>(limit.rlim_cur) - kept);
  // An HTTP client can wait for its turn, so HTTP gets a small share and whatever is left over.
  const int32 http_share = std::min(wanted.http_clients, std::clamp(spare / 4, 1, 64));
  const int32 clients = std::clamp(spare - http_share, 1, wanted.clients);
  return {clients, std::clamp(spare - clients, http_share, wanted.http_clients)};
}

}  // namespace lasthit
