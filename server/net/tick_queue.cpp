#include "server/net/tick_queue.hpp"

namespace lasthit {

using namespace std::chrono_literals;

void TickQueue::follow(HostedWorld& world) {
  if (const auto old = running_.extract(&world)) queue_.erase(old.mapped().place);
  const double rate = world.running_rate();
  if (rate == 0) return;
  // Steps of the golden ratio spread any number of worlds evenly through a period. Whole
  // milliseconds let neighbours share one waking of the thread.
  const std::chrono::duration<double> period(std::min(1 / rate, 1.0));
  const double share = std::fmod(static_cast<double>(world.number()) * 0.618034, 1);
  const auto phase = std::chrono::floor<std::chrono::milliseconds>(period * share);
  const auto periods = std::floor((runtime_->now() - origin_ - phase) / period);
  const TimePoint start =
      world.number() == 0 ? runtime_->now()
                          : origin_ + phase + duration_cast<TimePoint::duration>(periods * period);
  Running& added = running_.emplace(&world, Running{&world, {rate, start}}).first->second;
  added.place = queue_.emplace(added.pacer.next_start(), &added);
  set_timer();
}

void TickQueue::wake(const HostedWorld& world) {
  const auto found = running_.find(&world);
  if (is_stopped_ || found == running_.end() || !std::exchange(found->second.sleeps, false)) return;
  Running& running = found->second;
  running.world->sleep_through(static_cast<Tick>(running.pacer.take_all(runtime_->now())));
  queue_.erase(running.place);
  running.place = queue_.emplace(running.pacer.next_start(), &running);
  set_timer();
}

TimePoint TickQueue::run_due(TimePoint now) {
  for (const TimePoint end = now + 1ms;
       !queue_.empty() && queue_.begin()->first <= now && now < end;) {
    Queue::node_type node = queue_.extract(queue_.begin());
    Running& running = *node.mapped();
    if (running.sleeps) {
      running.world->sleep_through(static_cast<Tick>(running.pacer.take_all(now)));
    } else {
      now = run(running, now);
    }
    running.sleeps = running.world->is_asleep();
    node.key() = running.pacer.next_start() + (running.sleeps ? 250ms : 0ms);
    running.place = queue_.insert(queue_.end(), MoveTemp(node));
  }
  set_timer();
  return now;
}

TimePoint TickQueue::run(Running& running, TimePoint start) {
  TickPacer& pacer = running.pacer;
  pacer.note_client(last_client_);
  const TimePoint due = pacer.next_due();
  const uint64 dropped = pacer.dropped_ticks();
  if (!pacer.take_tick(start)) return start;
  running.world->tick();
  const TimePoint end = runtime_->now();
  pacer.tick_ended(start, end, running_.size() == 1);
  if (running_.size() > 1) note_client(end);
  const Milliseconds took = end - start;
  RunningFigures& figures = running.world->figures();
  figures.dropped_ticks += pacer.dropped_ticks() - dropped;
  if (took.count() * running.world->running_rate() > 1'000) ++figures.tick_overruns;
  add_to(figures.tick_time, took);
  add_to(figures.tick_lateness, start - due);
  return end;
}

TimePoint TickQueue::deadline_for(const HostedWorld& world) const {
  if (queue_.empty() || queue_.begin()->second->world != &world) return TimePoint::max();
  TickPacer pacer = queue_.begin()->second->pacer;
  pacer.note_client(last_client_);
  return pacer.next_start();
}

/// A timer cannot be called off, so one that an earlier one has replaced does nothing.
void TickQueue::set_timer() {
  if (queue_.empty() || timer_ <= queue_.begin()->first) return;
  timer_ = queue_.begin()->first;
  runtime_->call_at(timer_, [this, time = timer_] {
    if (is_stopped_ || timer_ != time) return;
    timer_ = TimePoint::max();
    const TimePoint now = runtime_->now();
    if (has_clients()) note_client(now);
    run_due(now);
  });
}

}  // namespace lasthit
