// One connection's subscriptions. Nothing piles up for a slow reader: its views rest, and it is
// brought up to date when it has read what it was sent.
#pragma once

#include "server/base/runtime.hpp"
#include "server/rpc/outbox.hpp"
#include "server/rpc/publisher.hpp"

namespace lasthit {

class Subscriber final : public Publisher::Member, private NoticeWriter {
 public:
  /// `wake` is called when a tick has put notices in the outbox, or has left some to catch up on.
  Subscriber(Publisher& publisher, Outbox& outbox, Job wake, Rights rights)
      : publisher_(&publisher), outbox_(&outbox), wake_(MoveTemp(wake)), rights_(rights) {}
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  ~Subscriber() { unsubscribe_all(); }

  Refusal admit(const Is<Subscribe, SubscribeEvents, SubscribeData> auto& /*request*/) const {
    return admit_one_more();
  }
  Refusal admit(const SubscribeDeaths& request) const;
  Refusal admit(const Unsubscribe& request) const;
  /// Each writes the request's result. If that takes more than `room`, it throws and adds nothing.
  void apply(const Subscribe& request, JsonWriter& json, int64 room);
  void apply(const SubscribeDeaths& request, JsonWriter& json, int64 room);
  void apply(const SubscribeEvents& request, JsonWriter& json, int64 room);
  void apply(const SubscribeData& request, JsonWriter& json, int64 room);
  void apply(const Unsubscribe& request, JsonWriter& json, int64 room);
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
  void catch_up(const TimeSlice& slice);
  /// Whether the notices of its own `step` are still to come. Its requests wait for them.
  bool owes_step() const { return stepped_ && can_catch_up(); }
  /// What its views and its held notices take.
  int64 held_bytes() const { return held_text_.Num() + view_bytes_; }
  /// Gives back the memory that is not in use.
  void shrink() {
    held_.Shrink();
    held_text_.Shrink();
  }

 private:
  struct Subscription {
    std::unique_ptr<Feed> feed;
    uint64 number = 0;
    Tick since = 0;  ///< It is told only of later ticks.
    int64 bytes = 0;
  };
  struct HeldNotice {
    uint64 number = 0;
    std::size_t start = 0;  ///< In `held_text_`.
    std::size_t length = 0;
  };

  void begin_tick(bool stepped) override;
  bool refresh_next_view() override;
  void tell_of_clock(const ClockNotice& clock) override;
  int64 tell_of_tick(int64 budget) override;
  JsonWriter open(std::string_view method, Tick tick) override;
  void close() override;
  RowCache& rows() override { return publisher_->rows(); }
  JsonWriter open_notice(std::string_view method);

  Engine& engine() const { return publisher_->engine(); }
  Refusal admit_one_more() const;
  void add(JsonWriter& json, int64 room, auto make_feed);
  void remove(int32 index);
  void count_bytes(Subscription& subscription);
  void prefetch_after(int32 index) const;
  void run_out_of_memory();
  int32 index_of(uint64 number) const;
  int64 backlog() const { return outbox_->unsent_bytes() + held_text_.Num(); }
  bool has_room() const;
  void send_owed(int64 budget);
  Bytes& notice_text() { return holding_ ? held_text_ : outbox_->filling(); }
  void send_held();

  Publisher* publisher_;
  Outbox* outbox_;
  Job wake_;
  Rights rights_;
  TArray<Subscription> subscriptions_;  ///< By rising number.
  int32 next_to_refresh_ = 0;           ///< These two are where the last round was cut short.
  int32 next_to_tell_ = 0;
  int32 refreshed_ = 0;  ///< How many subscriptions this tick has come to.
  uint64 telling_ = 0;   ///< The subscription whose notice is being written.
  int64 view_bytes_ = 0;
  uint64 last_notice_end_ = 0;  ///< In the outbox.
  bool behind_ = false;
  bool stepped_ = false;
  bool has_written_ = false;  ///< In this tick.
  bool out_of_memory_ = false;
  bool holding_ = false;
  TArray<HeldNotice> held_;
  Bytes held_text_;
};

}  // namespace lasthit
