// The queries that clients subscribe to. Equal queries share one window, which is evaluated and
// encoded once a tick at most, and not at all while the world stands still.
#pragma once

#include <memory>

#include "proto/codec/json_writer.hpp"
#include "server/base/clock.hpp"
#include "server/world/world.hpp"

namespace lasthit {

/// One answer of a window. It never changes, so subscribers can keep the one they were last sent.
struct WindowRows {
  TArray<Row> rows;
  Bytes json;
};

struct Window {
  FString key;
  Query query;
  int32 subscribers = 0;
  std::shared_ptr<const WindowRows> answer;
  uint64 revision = 0;  ///< Of the monster table, when the answer was last checked.
  Tick tick = 0;        ///< At whose end the answer is exact.
};

class Windows {
 public:
  /// These count each subscriber of a window.
  int32 join(const Query& query);
  void leave(int32 index);
  const Window& operator[](int32 index) const { return windows_[index]; }

  /// Brings windows up to this tick in turn. Those that the slice cuts off go first next time.
  void refresh(const World& world, TimeSlice slice);

 private:
  TSparseArray<Window> windows_;
  TMap<FString, int32> by_key_;  ///< Letter case matters to no query.
  int32 next_ = 0;
};

}  // namespace lasthit
