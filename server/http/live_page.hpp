// The live page: one document with its style and script inside, and the scene that it polls.
#pragma once

#include <string>

#include "server/service/board.hpp"
#include "server/service/scene.hpp"

namespace lasthit {

struct Document {
  std::string html;
  std::string policy;  ///< Its Content-Security-Policy, under which no other script can run.
};

Document live_page();

/// However many pages are open, they cost the world's thread a few scenes a second.
class SceneCache {
 public:
  explicit SceneCache(Board<Scene> board) : board_(std::move(board)) {}

  /// Nothing if the tick is stuck.
  std::optional<std::string> json();

 private:
  Board<Scene> board_;
  std::string json_;
  std::chrono::steady_clock::time_point expires_;
};

}  // namespace lasthit
