// What the subscribers of one service share: the windows, the limits, and the end of each tick.
#pragma once

#include "server/base/clock.hpp"
#include "server/engine/engine.hpp"
#include "server/rpc/feeds.hpp"

namespace lasthit {

/// What subscriptions count against their limits.
struct SubscriptionLoad {
  int32 count = 0;
  int32 weight = 0;
  int32 event_feeds = 0;
  bool is_of_reader = false;  ///< Of a connection that may only read.

  void add(const SubscriptionLoad& other, int32 times = 1) {
    count += other.count * times;
    weight += other.weight * times;
    event_feeds += other.event_feeds * times;
  }
};

class Publisher {
 public:
  /// A subscriber, as a tick deals with it.
  class Member {
   public:
    /// Refreshes the next of its windows that is due and stale. False once it has been round them.
    virtual bool refresh_next_window() = 0;
    /// Returns the bytes that it has taken from the budget.
    virtual int64 tell_of_tick(int64 budget, bool stepped) = 0;
    virtual std::optional<uint64> oldest_unread_event() const = 0;

   protected:
    ~Member() = default;
  };

  explicit Publisher(Engine& engine) : engine_(&engine), tick_end_{&engine.world()} {}

  /// Tells every subscriber of the tick that has just ended. Windows are refreshed until the slice
  /// is over. Past a budget of bytes it only wakes subscribers, to catch up in their own turns.
  /// `stepper` is the one that moved a manual clock.
  void publish(const TimeSlice& slice, const Member* stepper);

  const Engine& engine() const { return *engine_; }
  Windows& windows() { return windows_; }
  const TickEnd& tick_end() const { return tick_end_; }
  /// Of the engine, at that moment.
  uint64 revision() const { return revision_; }
  int32 subscription_count() const { return load_.count; }
  int32 weight() const { return load_.weight; }

  Refusal admit(const SubscriptionLoad& more) const;
  /// Returns the new subscription's number.
  uint64 add(Member& member, const SubscriptionLoad& load);
  void remove(Member& member, const SubscriptionLoad& load, bool is_last);

 private:
  using Entry = TPair<Member*, TimePoint::duration>;

  void refresh_windows(const TimeSlice& slice);
  void drop_read_events();

  Engine* engine_;
  Windows windows_;
  /// With the time that each has spent on windows, which is halved at each tick.
  TMap<Member*, TimePoint::duration> members_;
  TArray<Entry*> queue_;
  TickEnd tick_end_;
  uint64 revision_ = 0;
  uint64 last_number_ = 0;
  SubscriptionLoad load_;
  SubscriptionLoad readers_load_;
};

RpcError too_many_subscriptions(const std::string& what, int32 most);

}  // namespace lasthit
