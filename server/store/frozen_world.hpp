// The world as it was at one instant, while the real one goes on. A forked child holds that
// instant, at the cost of the pages that change meanwhile, and sends it back through a pipe as a
// snapshot. The child touches no file, and ends by itself if the server does.
#pragma once

#include <sys/types.h>

#include "server/store/descriptor.hpp"
#include "server/store/snapshot.hpp"

namespace lasthit {

class FrozenWorld {
 public:
  /// Both throw StorageError.
  FrozenWorld(const World& world, Generation generation);
  /// Once, on any thread.
  void pour_into(const ByteSink& sink);

  FrozenWorld(const FrozenWorld&) = delete;
  FrozenWorld& operator=(const FrozenWorld&) = delete;
  ~FrozenWorld() { child_succeeded(); }

 private:
  bool child_succeeded();

  pid_t child_ = -1;
  Descriptor pipe_;
};

}  // namespace lasthit
