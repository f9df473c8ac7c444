// What the subscribers of one world share: the windows, the limits, and the end of each tick.
#pragma once

#include "server/base/clock.hpp"
#include "server/rpc/commons.hpp"
#include "server/rpc/feeds.hpp"

namespace lasthit {

class Publisher {
 public:
  /// A subscriber, as a tick deals with it.
  class Member {
   public:
    /// `stepped` if it has moved the clock itself.
    virtual void begin_tick(bool stepped) = 0;
    /// Refreshes the next of its views that is due and stale. False once it has been round them, or
    /// while its reader has stalled.
    virtual bool refresh_next_view() = 0;
    virtual void tell_of_clock(const ClockNotice& clock) = 0;
    /// Returns the bytes that it has taken from the budget.
    virtual int64 tell_of_tick(int64 budget) = 0;

   protected:
    ~Member() = default;
  };

  /// `world` is its number.
  Publisher(Engine& engine, uint64 world, Usage& usage, RowCache& rows)
      : engine_(&engine), world_(world), usage_(&usage), windows_(engine), rows_(&rows) {}

  /// Tells every subscriber of the tick that has just ended. Views are refreshed until the slice
  /// is over. Past a budget of bytes it only wakes subscribers, to catch up in their own turns.
  /// `stepper` is the one that moved a manual clock.
  void publish(const TimeSlice& slice, const Member* stepper);

  /// Tells every subscriber at once.
  void publish(const ClockNotice& clock);

  Engine& engine() const { return *engine_; }
  Windows& windows() { return windows_; }
  RowCache& rows() {
    rows_->serve(world_);
    return *rows_;
  }
  /// How far the world had come when the last tick ended.
  const Progress& tick_end() const { return tick_end_; }
  /// Whether the world still is as it was then.
  bool is_at_tick_end() const {
    return engine_->now() == tick_end_.moment.tick &&
           engine_->progress().changes == tick_end_.changes;
  }
  int32 subscription_count() const { return subscriptions_; }

  /// Why there cannot be one more, if so.
  Refusal admit(bool is_of_guest) const;
  /// Returns the new subscription's number.
  uint64 add(Member& member, bool is_of_guest);
  void remove(Member& member, bool is_of_guest, bool is_last);

 private:
  using Entry = TPair<Member*, TimePoint::duration>;

  void refresh_views(const TimeSlice& slice);

  Engine* engine_;
  uint64 world_;
  Usage* usage_;
  Windows windows_;
  RowCache* rows_;
  /// With the time that each has spent on views, which is halved at each tick.
  TMap<Member*, TimePoint::duration> members_;
  TArray<Entry*> queue_;
  Progress tick_end_;
  uint64 last_number_ = 0;
  int32 subscriptions_ = 0;
};

RpcError too_many_subscriptions(const std::string& what, int32 most);

}  // namespace lasthit
