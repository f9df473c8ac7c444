#include "client/notification_queue.hpp"

#include <lasthit/proto/limits.hpp>

namespace lasthit {

void NotificationQueue::add(WindowNotice window) {
  const uint64 subscription = window.subscription;
  if (const Place* const earlier = windows_.Find(subscription)) queue_.erase(*earlier);
  windows_.Add(subscription, queue_.emplace(queue_.end(), std::move(window)));
}

void NotificationQueue::add(DeathsNotice notice) {
  records_ += notice.deaths.Num();
  queue_.emplace_back(std::move(notice));
  for (auto place = queue_.begin(); records_ > limits::kept_deaths;) place = drop_records(place);
}

void NotificationQueue::add(Reconnected reconnected) {
  queue_.remove_if(
      [](const Notification& old) { return std::holds_alternative<WindowNotice>(old); });
  windows_.Reset();
  if (!queue_.empty() && std::holds_alternative<Reconnected>(queue_.back())) queue_.pop_back();
  queue_.emplace_back(std::move(reconnected));
}

std::optional<Notification> NotificationQueue::take() {
  if (queue_.empty()) return std::nullopt;
  // Moving the notice once, straight from its node, keeps GCC 14 from a false warning.
  std::list<Notification> taken;
  taken.splice(taken.end(), queue_, queue_.begin());
  Notification& oldest = taken.front();
  if (const auto* window = std::get_if<WindowNotice>(&oldest)) {
    windows_.Remove(window->subscription);
  }
  if (const auto* notice = std::get_if<DeathsNotice>(&oldest)) records_ -= notice->deaths.Num();
  return std::move(oldest);
}

NotificationQueue::Place NotificationQueue::drop_records(Place place) {
  auto* const dropped = std::get_if<DeathsNotice>(&*place);
  if (dropped == nullptr || dropped->deaths.IsEmpty()) return std::next(place);
  records_ -= dropped->deaths.Num();
  dropped->missed += dropped->deaths.size();
  dropped->deaths.Empty();
  // The subscription's next notice takes over the count, so that empty ones do not pile up.
  for (auto later = std::next(place); later != queue_.end(); ++later) {
    if (std::holds_alternative<Reconnected>(*later)) break;
    auto* const heir = std::get_if<DeathsNotice>(&*later);
    if (heir != nullptr && heir->subscription == dropped->subscription) {
      heir->missed += dropped->missed;
      return queue_.erase(place);
    }
  }
  return std::next(place);
}

}  // namespace lasthit
