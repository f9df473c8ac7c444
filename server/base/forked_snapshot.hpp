// Keeps an instant while the server goes on. A forked child holds that instant, at the cost of the
// pages that change meanwhile, and sends its bytes back through a pipe. The child touches no file,
// and ends by itself if the server does.
#pragma once

#include <sys/types.h>

#include "server/base/runtime.hpp"
#include "server/base/unique_fd.hpp"

namespace lasthit {

class ForkedSnapshot {
 public:
  /// Both throw std::runtime_error.
  explicit ForkedSnapshot(const ByteSource& source);
  /// Once, on any thread. While the child is silent, the sink gets an empty piece ten times a
  /// second, so that it can throw. After ten seconds of that, this gives up.
  void read_into(const ByteSink& sink);

  ForkedSnapshot(const ForkedSnapshot&) = delete;
  ForkedSnapshot& operator=(const ForkedSnapshot&) = delete;
  ~ForkedSnapshot();

 private:
  bool child_succeeded();

  pid_t child_ = -1;
  UniqueFd pipe_;
};

}  // namespace lasthit
