#include "server/rpc/publisher.hpp"

namespace lasthit {

RpcError too_many_subscriptions(const std::string& what, int32 most) {
  return {Reason::TooManySubscriptions,
          what + " would be more than " + std::to_string(most),
          {.limit = most}};
}

void Publisher::publish(const TimeSlice& slice, const Member* stepper) {
  tick_end_ = engine_->progress();
  for (const auto& [member, spent] : members_) member->begin_tick(member == stepper);
  refresh_views(slice);
  // The next step may follow at once, and a reader that keeps up should not miss this one.
  int64 budget = stepper != nullptr ? limits::unsent_bytes : limits::mebibyte;
  for (const auto& [member, spent] : members_) budget -= member->tell_of_tick(budget);
  engine_->drop_read_events();
}

void Publisher::publish(const ClockNotice& clock) {
  for (const auto& [member, spent] : members_) member->tell_of_clock(clock);
}

/// The next view is always one of the subscriber that has spent least. So one with costly views
/// cannot make another's late.
void Publisher::refresh_views(const TimeSlice& slice) {
  const auto by_time_spent = [](const Entry& a, const Entry& b) { return a.Value < b.Value; };
  queue_.Reset();
  for (Entry& entry : members_) {
    entry.Value /= 2;
    queue_.Add(&entry);
  }
  queue_.Heapify(by_time_spent);
  for (TimePoint start = slice.now(); !queue_.IsEmpty();) {
    Entry* const next = queue_.HeapTop();
    queue_.HeapPopDiscard(by_time_spent);
    if (!next->Key->refresh_next_view()) continue;
    const TimePoint end = slice.now();
    next->Value += std::max<TimePoint::duration>(end - std::exchange(start, end),
                                                 std::chrono::nanoseconds(100));
    if (end >= slice.deadline()) return;
    queue_.HeapPush(next, by_time_spent);
  }
}

Refusal Publisher::admit(bool is_of_guest) const {
  if (usage_->subscriptions >= limits::subscriptions)
    return too_many_subscriptions("the server's subscriptions", limits::subscriptions);
  if (!is_of_guest || usage_->guests_subscriptions < limits::subscriptions / 2) return {};
  return too_many_subscriptions("the subscriptions of tickets and read-only connections",
                                limits::subscriptions / 2);
}

uint64 Publisher::add(Member& member, bool is_of_guest) {
  members_.FindOrAdd(&member);
  ++subscriptions_;
  ++usage_->subscriptions;
  if (is_of_guest) ++usage_->guests_subscriptions;
  return ++last_number_;
}

void Publisher::remove(Member& member, bool is_of_guest, bool is_last) {
  if (is_last) members_.Remove(&member);
  --subscriptions_;
  --usage_->subscriptions;
  if (is_of_guest) --usage_->guests_subscriptions;
}

}  // namespace lasthit
