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

Refusal Publisher::admit(const SubscriptionLoad& more) const {
  const auto fit = [&more](SubscriptionLoad load, int32 divisor,
                           const std::string& whose) -> Refusal {
    load.add(more);
    if (const int32 most = limits::subscriptions / divisor; load.count > most)
      return too_many_subscriptions(whose + " subscriptions", most);
    if (const int32 most = limits::event_subscriptions / divisor; load.event_feeds > most)
      return too_many_subscriptions(whose + " subscriptions to events", most);
    if (const int32 most = limits::subscription_weight / divisor; load.weight > most)
      return too_many_subscriptions("the counts and where items of " + whose + " subscriptions",
                                    most);
    return {};
  };
  const Refusal refusal = fit(load_, 1, "the server's");
  return refusal || !more.is_of_reader ? refusal
                                       : fit(readers_load_, 2, "the read-only connections'");
}

uint64 Publisher::add(Member& member, const SubscriptionLoad& load) {
  members_.FindOrAdd(&member);
  load_.add(load);
  if (load.is_of_reader) readers_load_.add(load);
  return ++last_number_;
}

void Publisher::remove(Member& member, const SubscriptionLoad& load, bool is_last) {
  if (is_last) members_.Remove(&member);
  load_.add(load, -1);
  if (load.is_of_reader) readers_load_.add(load, -1);
}

}  // namespace lasthit
