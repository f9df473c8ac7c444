// The live page: one document with its style and script inside, and the data that it polls.
#pragma once

#include <string>

#include "server/status/cross_thread_value.hpp"
#include "server/status/page_data.hpp"

namespace lasthit {

struct Document {
  std::string html;
  std::string policy;  ///< Its Content-Security-Policy, under which no other script can run.
};

Document live_page();

/// However many pages are open, they cost the world's thread a few copies a second.
class PageDataCache {
 public:
  explicit PageDataCache(CrossThreadValue<PageData> value) : value_(std::move(value)) {}

  /// Nothing if the tick is stuck.
  std::optional<std::string> json();

 private:
  CrossThreadValue<PageData> value_;
  std::string json_;
  std::chrono::steady_clock::time_point expires_;
};

}  // namespace lasthit
