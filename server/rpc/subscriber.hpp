// One connection's subscriptions. Nothing piles up for a slow reader: it skips ticks, and is
// brought up to date when it has read what it was sent.
#pragma once

#include "server/base/runtime.hpp"
#include "server/rpc/outbox.hpp"
#include "server/rpc/publisher.hpp"

namespace lasthit {

class Subscriber final : public Publisher::Member, private NoticeWriter {
 public:
  /// `wake` is called when a tick has put notices in the outbox, or has left some to catch up on.
  Subscriber(Publisher& publisher, Outbox& outbox, Job wake)
      : publisher_(&publisher), outbox_(&outbox), wake_(MoveTemp(wake)) {}
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  ~Subscriber() { unsubscribe_all(); }

  /// Before its first subscription.
  void count_as_reader() { is_reader_ = true; }

  Admission admit(const SubscribeView& request) const;
  Admission admit(const SubscribeDeaths& request) const;
  Admission admit(const SubscribeEvents& request) const;
  Admission admit(const Unsubscribe& request) const;
  /// Its result lacks the rows. Without `delta`, those are newest_rows().
  SubscribeResult apply(const SubscribeView& request);
  SubscribeResult apply(const SubscribeDeaths& request);
  SubscribeResult apply(const SubscribeEvents& request);
  TickResult apply(const Unsubscribe& request);
  const RowList& newest_rows() const {
    return *std::get<WindowFeed>(subscriptions_.Last().feed).last_sent;
  }
  void unsubscribe_all();

  /// From hold to release a message is in hand, and notifications wait behind its reply.
  void hold() { holding_ = true; }
  void release() {
    holding_ = false;
    if (!held_.IsEmpty()) send_held();
  }
  /// Whether it may be owed notices, and has room for them.
  bool can_catch_up() const { return out_of_memory_ || (behind_ && !holding_ && has_room()); }
  /// Does a share of that. Throws std::bad_alloc if a tick found no memory for its notices.
  void catch_up();
  int64 held_bytes() const { return held_bytes_; }

 private:
  struct Subscription {
    Feed feed;
    SubscriptionLoad load;
    uint64 number = 0;
    Tick since = 0;  ///< It is told only of later ticks.
  };
  struct HeldNotice {
    uint64 number = 0;
    Bytes text;
  };

  bool refresh_next_window() override;
  int64 tell_of_tick(int64 budget, bool stepped) override;
  std::optional<uint64> oldest_unread_event() const override;
  JsonWriter open(std::string_view method, Tick tick) override;
  void close() override;
  void charge(int64 bytes) override { charged_ += bytes; }

  const World& world() const { return publisher_->engine().world(); }
  Refusal admit_load(SubscriptionLoad load) const;
  SubscribeResult add(Feed feed, SubscriptionLoad load);
  int32 index_of(uint64 number) const;
  int64 backlog() const { return outbox_->unsent_bytes() + held_bytes_; }
  int64 spent() const { return backlog() + charged_; }
  bool has_room() const;
  void send_owed(int64 budget);
  Bytes& notice_text() { return holding_ ? held_.Last().text : outbox_->filling(); }
  void send_held();

  Publisher* publisher_;
  Outbox* outbox_;
  Job wake_;
  TArray<Subscription> subscriptions_;
  int32 next_to_refresh_ = 0;  ///< These two are where the last round was cut short.
  int32 next_to_tell_ = 0;
  int32 refreshed_ = 0;  ///< How many subscriptions this tick has come to.
  uint64 telling_ = 0;   ///< The subscription whose notice is being written.
  int64 charged_ = 0;
  uint64 last_notice_end_ = 0;  ///< In the outbox.
  bool is_reader_ = false;
  bool behind_ = false;
  bool out_of_memory_ = false;
  bool holding_ = false;
  TArray<HeldNotice> held_;
  int64 held_bytes_ = 0;
};

}  // namespace lasthit
