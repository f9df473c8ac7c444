// Notifications that wait to be read, oldest first, in bounded memory.
#pragma once

#include <lasthit/client/notification.hpp>
#include <lasthit/containers/map.hpp>
#include <list>

namespace lasthit {

class NotificationQueue {
 public:
  /// Drops the subscription's earlier window.
  void add(WindowNotice window);
  /// Past limits::kept_deaths records, the oldest are dropped and counted as `missed`.
  void add(DeathsNotice notice);
  /// Drops the windows of the connection that has ended.
  void add(Reconnected reconnected);

  bool is_empty() const { return queue_.empty(); }
  std::optional<Notification> take();

 private:
  using Place = std::list<Notification>::iterator;

  /// Returns the next place.
  Place drop_records(Place place);

  std::list<Notification> queue_;
  TMap<uint64, Place> windows_;  ///< By subscription.
  int64 records_ = 0;
};

}  // namespace lasthit
