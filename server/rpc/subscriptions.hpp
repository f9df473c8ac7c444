// Who has subscribed to what, and what each is still owed. Nothing is queued for a slow reader:
// a subscription remembers only the last answer or death that it was sent, and is brought up to
// date from there when its outbox has room.
#pragma once

#include "server/base/runtime.hpp"
#include "server/engine/engine.hpp"
#include "server/rpc/outbox.hpp"
#include "server/rpc/windows.hpp"

namespace lasthit {

class Subscriber;

/// What the subscribers of one service share.
class Publisher {
 public:
  explicit Publisher(const Engine& engine) : engine_(&engine) {}

  /// Tells every subscriber of the tick that has just ended. Past a budget of bytes it only wakes
  /// them, to catch up in their own turns. `stepper` is the one that moved a manual clock.
  void publish(TimeSlice slice, const Subscriber* stepper);
  int32 subscription_count() const { return subscription_count_; }

 private:
  friend class Subscriber;

  const World& world() const { return engine_->world(); }

  const Engine* engine_;
  Windows windows_;
  TSet<Subscriber*> subscribers_;
  Progress published_;
  uint64 last_number_ = 0;
  int32 subscription_count_ = 0;
  int32 total_weight_ = 0;
};

/// One connection's subscriptions.
class Subscriber {
 public:
  /// `wake` is called when a tick has put notices in the outbox, or has left some to catch up on.
  Subscriber(Publisher& publisher, Outbox& outbox, Job wake)
      : publisher_(&publisher), outbox_(&outbox), wake_(MoveTemp(wake)) {}
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  ~Subscriber() { unsubscribe_all(); }

  Admission admit(const Subscribe& request) const;
  Admission admit(const SubscribeDeaths& request) const;
  Admission admit(const Unsubscribe& request) const;
  SubscribeResult apply(const Subscribe& request);
  SubscribeResult apply(const SubscribeDeaths& request);
  TickResult apply(const Unsubscribe& request);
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
  friend class Publisher;

  struct Subscription {
    uint64 number = 0;
    int32 weight = 0;
    Tick since = 0;             ///< It is told only of later ticks.
    int32 window = INDEX_NONE;  ///< None for the death stream.
    std::shared_ptr<const WindowRows> last_answer;
    uint64 last_death = 0;
  };
  struct HeldNotice {
    uint64 number = 0;
    Bytes text;
  };

  Refusal admit_weight(int32 weight) const;
  SubscribeResult add(Subscription subscription);
  int32 index_of(uint64 number) const;
  int64 backlog() const { return outbox_->unsent_bytes() + held_bytes_; }
  bool has_room() const;
  int64 tell_of_tick(int64 budget, bool stepped);
  void send_owed(int64 budget);
  bool send_window(Subscription& subscription);
  bool send_deaths(Subscription& subscription);
  void send(uint64 number, std::string_view method, auto write_params);
  void send_held();

  Publisher* publisher_;
  Outbox* outbox_;
  Job wake_;
  TArray<Subscription> subscriptions_;
  int32 next_ = 0;  ///< Where the last round was cut short.
  bool behind_ = false;
  bool out_of_memory_ = false;
  bool holding_ = false;
  TArray<HeldNotice> held_;
  int64 held_bytes_ = 0;
};

}  // namespace lasthit
