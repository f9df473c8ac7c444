// The running clocks of one thread's worlds, by when each must tick next. A world that is asleep
// has its ticks counted a few times a second.
#pragma once

#include <map>

#include "server/net/tick_pacer.hpp"
#include "server/rpc/hosted_world.hpp"

namespace lasthit {

class TickQueue {
 public:
  explicit TickQueue(Runtime& runtime) : runtime_(&runtime), origin_(runtime.now()) {}

  /// Starts its clock afresh, or stops it.
  void follow(HostedWorld& world);
  /// For a world that a connection is about to enter.
  void wake(const HostedWorld& world);
  void note_client(TimePoint now) { last_client_ = now; }
  /// Runs those that are due, for about a millisecond at most. Returns the time afterwards.
  TimePoint run_due(TimePoint now);
  bool has_due(TimePoint by) const {
    return !is_stopped_ && !queue_.empty() && queue_.begin()->first <= by;
  }
  /// When this world's tick must start, if that is the next.
  TimePoint deadline_for(const HostedWorld& world) const;
  /// For good.
  void stop() { is_stopped_ = true; }

  /// Whether clients are waiting for the thread.
  std::function<bool()> has_clients = [] { return false; };

 private:
  struct Running;
  using Queue = std::multimap<TimePoint, Running*>;
  struct Running {
    HostedWorld* world;
    TickPacer pacer;
    Queue::iterator place;
    bool sleeps = false;
  };

  TimePoint run(Running& running, TimePoint start);
  void set_timer();

  Runtime* runtime_;
  TimePoint origin_;
  Queue queue_;
  std::map<const HostedWorld*, Running> running_;
  TimePoint last_client_;
  TimePoint timer_ = TimePoint::max();
  bool is_stopped_ = false;
};

}  // namespace lasthit
