// The loaded scripts of one thread. A script keeps nothing from one call to the next, so all the
// worlds with the same source share one Lua state, which then stays in the processor's cache.
#pragma once

#include <map>

#include "server/script/script.hpp"

namespace lasthit {

class SharedScripts {
 public:
  /// The one that is in use for this source, or else what load() gives.
  std::shared_ptr<Script> share(const std::string& source, auto load) {
    if (by_source_.size() >= next_sweep_) {
      std::erase_if(by_source_, [](const auto& entry) { return entry.second.expired(); });
      next_sweep_ = (2 * by_source_.size()) + 1;
    }
    std::weak_ptr<Script>& known = by_source_[source];
    std::shared_ptr<Script> script = known.lock();
    if (!script) known = script = load();
    return script;
  }

 private:
  std::map<std::string, std::weak_ptr<Script>> by_source_;
  std::size_t next_sweep_ = 0;
};

}  // namespace lasthit
