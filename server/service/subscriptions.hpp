// Who has subscribed to what, and what each is still owed. Nothing is queued for a slow reader:
// a subscription remembers only the last frame or death that it was sent, and is brought up to date
// from there when its outbox has room.
#pragma once

#include <functional>

#include "server/service/outbox.hpp"
#include "server/service/windows.hpp"
#include "server/world/admission.hpp"

namespace lasthit {

class Subscriber;

/// What the subscribers of one service share.
class Publisher {
 public:
  explicit Publisher(const World& world) : world_(&world) {}

  /// Tells every subscriber of the tick that has just ended. Past a budget of bytes it only wakes
  /// them, to catch up in their own turns. `stepper` is the one that moved a manual clock.
  void publish(Clock::time_point deadline, const Subscriber* stepper);
  int32 subscription_count() const { return subscription_count_; }

 private:
  friend class Subscriber;

  const World* world_;
  Windows windows_;
  TSet<Subscriber*> subscribers_;
  Moment published_;
  uint64 last_number_ = 0;
  int32 subscription_count_ = 0;
  int32 total_weight_ = 0;
};

/// One connection's subscriptions.
class Subscriber {
 public:
  Subscriber(Publisher& publisher, Outbox& outbox) : publisher_(&publisher), outbox_(&outbox) {}
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  ~Subscriber() { unsubscribe_all(); }

  /// `wake` is called when a tick has put lines in the outbox, or has left some to catch up on.
  void on_notice(std::function<void()> wake) { wake_ = MoveTemp(wake); }

  Refusal admit(const Subscribe& request) const;
  Refusal admit(const SubscribeDeaths& request) const;
  Refusal admit(const Unsubscribe& request) const;
  /// These leave the epoch to the caller.
  SubscribeResult subscribe(const Subscribe& request);
  SubscribeResult subscribe(const SubscribeDeaths& request);
  void unsubscribe(uint64 number);
  void unsubscribe_all();

  /// From hold to release a line of requests is in hand, and notifications wait behind its reply.
  void hold() { holding_ = true; }
  void release() {
    holding_ = false;
    if (!held_.IsEmpty()) send_held();
  }
  /// Whether it may be owed lines, and has room for them.
  bool can_catch_up() const { return starved_ || (behind_ && !holding_ && has_room()); }
  /// Does a share of that. Throws std::bad_alloc if a tick found no memory for its lines.
  void catch_up();
  int64 held_bytes() const { return held_bytes_; }

 private:
  friend class Publisher;

  struct Subscription {
    uint64 number = 0;
    int32 weight = 0;
    Tick since = 0;             ///< It is told only of later ticks.
    int32 window = INDEX_NONE;  ///< None for the death stream.
    std::shared_ptr<const Frame> last_frame;
    uint64 last_death = 0;
  };
  struct HeldLine {
    uint64 number = 0;
    Bytes line;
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
  std::function<void()> wake_;
  TArray<Subscription> subscriptions_;
  int32 next_ = 0;  ///< Where the last round was cut short.
  bool behind_ = false;
  bool starved_ = false;
  bool holding_ = false;
  TArray<HeldLine> held_;
  int64 held_bytes_ = 0;
};

}  // namespace lasthit
