#include "client/cli/load/run.hpp"

#include <ctime>
#include <deque>
#include <utility>

#include "client/cli/signals.hpp"
#include "proto/codec/bytes.hpp"

namespace lasthit::cli::load {
namespace {

using namespace std::chrono_literals;

constexpr auto check_interval = 100ms;
/// How long past its duration a run that has fallen behind may go on sending.
constexpr auto catch_up_limit = 2s;
constexpr auto drain_limit = 5s;
constexpr auto interrupted_drain_limit = 1s;
constexpr auto silence_limit = 10s;
/// The most that is written before replies get their turn.
constexpr int32 hits_a_burst = 1'600;

Clock::duration span(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(Seconds(seconds));
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The most requests in flight on a connection. A schedule needs room to ride out a stall.
/// Without one, more than keeps the server busy would only add queueing to the latency.
std::size_t window_of(const Plan& plan) {
  const int32 hits = plan.hits_per_second ? 400'000 / plan.connections : 1'600;
  return static_cast<std::size_t>(
      std::clamp(hits / plan.batch, 2, plan.hits_per_second ? 4'096 : 256));
}

struct PendingRequest {
  uint64 id = 0;
  Time due;
  Action action = Action::Damage;
};

class Run {
 public:
  Run(const Plan& plan, Population population, Connections& connections, OnProgress on_progress)
      : plan_(plan),
        connections_(connections),
        on_progress_(on_progress),
        traffic_(plan, std::move(population)) {
    pending_.SetNum(plan.connections);
    if (paced()) tally_.planned = std::max<int64>(due_within(plan.duration_seconds), 1);
  }

  Tally finish() && {
    try {
      send_all();
      drain();
    } catch (const std::runtime_error& error) {
      tally_.failure = error.what();
    }
    const Time now = connections_.now();
    count_unanswered(now);
    measure(now);
    if (paced() && !tally_.interrupted && tally_.failure.empty()) {
      // The last request stands for the interval that follows it.
      tally_.seconds = std::max(tally_.seconds, Seconds(due(tally_.planned) - start_).count());
    }
    return std::move(tally_);
  }

 private:
  bool paced() const { return plan_.hits_per_second.has_value(); }
  double requests_a_second() const {
    return static_cast<double>(*plan_.hits_per_second) / plan_.batch;
  }
  Time due(int64 request) const {
    return start_ + span(static_cast<double>(request) / requests_a_second());
  }
  int64 due_within(double seconds) const {
    constexpr double rounding_slack = 1e-6;
    return static_cast<int64>(std::ceil((seconds * requests_a_second()) - rounding_slack));
  }
  int64 due_by(Time time) const {
    return std::clamp(due_within(Seconds(time - start_).count()), tally_.sent, tally_.planned);
  }
  int64 in_flight() const { return tally_.sent - tally_.answered - tally_.errors; }
  bool has_room(int32 index) const { return pending_[index].size() < window_; }

  void send_all() {
    const Time end = start_ + span(plan_.duration_seconds) + (paced() ? catch_up_limit : 0s);
    while (connections_.now() < end && !tally_.interrupted) {
      const Time next = paced() ? send_due() : top_up();
      if (paced() && tally_.sent == tally_.planned) return;
      turn(std::min(next, end));
    }
    if (paced() && tally_.interrupted) tally_.planned = due_by(connections_.now());
  }

  /// This and top_up() return when there will be more to send, replies aside.
  Time send_due() {
    for (int32 hits = 0; hits < hits_a_burst && tally_.sent < tally_.planned; hits += plan_.batch) {
      const Time now = connections_.now();
      const Time planned = due(tally_.sent);
      if (planned > now) break;
      const auto index = static_cast<int32>(tally_.sent % plan_.connections);
      const bool was_held = std::exchange(held_, !has_room(index));
      if (held_) return Time::max();
      if (was_held) released_ = now;
      if (planned < released_) ++tally_.held_back;
      tally_.own_lateness.add(now - std::max(planned, released_));
      send(index, planned);
      unflushed_.Add(index);
    }
    return due(tally_.sent);
  }

  Time top_up() {
    for (int32 index = 0; index < plan_.connections; ++index) {
      if (!has_room(index)) continue;
      for (const Time now = connections_.now(); has_room(index); ++tally_.planned) send(index, now);
      connections_.flush(index);
    }
    return Time::max();
  }

  void send(int32 index, Time planned) {
    if (in_flight() == 0) last_heard_ = connections_.now();
    const auto id = static_cast<uint64>(++tally_.sent);
    line_.Reset();
    pending_[index].push_back({id, planned, traffic_.write(index, id, line_)});
    connections_.queue(index, text_of(line_));
  }

  void drain() {
    Time end = connections_.now() + drain_limit;
    while (in_flight() > 0 && connections_.now() < end) {
      if (tally_.interrupted) end = std::min(end, connections_.now() + interrupted_drain_limit);
      turn(end);
    }
    if (in_flight() > 0) throw TimeoutError("timed out waiting for the server's last replies");
  }

  void turn(Time until) {
    for (const int32 index : unflushed_) connections_.flush(index);
    unflushed_.Reset();
    connections_.wait(std::min(until, next_check_),
                      [this](int32 index, std::string_view line, Time arrived) {
                        if (index < plan_.connections)
                          return take_reply(pending_[index], line, arrived);
                        ++tally_.notifications;
                      });
    tally_.interrupted = interrupted();
    const Time now = connections_.now();
    if (now < next_check_) return;
    next_check_ = now + check_interval;
    if (in_flight() > 0 && now - last_heard_ > silence_limit) {
      throw TimeoutError("the server has not answered for 10 seconds");
    }
    measure(now);
    if (on_progress_ != nullptr) on_progress_(plan_, tally_);
  }

  void take_reply(std::deque<PendingRequest>& pending, std::string_view line, Time arrived) {
    const Envelope envelope = reader_.read(line);
    if (envelope.error && !envelope.id) throw RpcError(*envelope.error);
    if (pending.empty() || envelope.id != pending.front().id) {
      throw MalformedReply("the server answered out of turn");
    }
    if (!envelope.error) {
      traffic_.read(pending.front().action, reader_, tally_.hits);
      ++tally_.answered;
    } else if (++tally_.errors == 1) {
      tally_.first_error = envelope.error->what();
    }
    tally_.latency.add(arrived - pending.front().due);
    pending.pop_front();
    last_heard_ = arrived;
  }

  /// Leaving these out would make a server look best when it answers least.
  void count_unanswered(Time now) {
    for (const auto& pending : pending_) {
      for (const PendingRequest& request : pending) tally_.latency.add(now - request.due);
    }
    if (!paced()) return;
    // There may be billions that were never sent, so they count in groups.
    const int64 end = due_by(now);
    const int64 group = 1 + ((end - tally_.sent) / 10'000);
    for (int64 request = tally_.sent; request < end; request += group) {
      tally_.latency.add(now - due(request), std::min(group, end - request));
    }
  }

  void measure(Time now) {
    tally_.seconds = Seconds(now - start_).count();
    tally_.cpu_seconds = cpu_seconds() - cpu_at_start_;
  }

  const Plan& plan_;
  Connections& connections_;
  OnProgress on_progress_;
  std::size_t window_ = window_of(plan_);
  Traffic traffic_;
  ReplyReader reader_;
  Tally tally_;
  Bytes line_;
  TArray<int32> unflushed_;  ///< The connections whose new requests wait for the next turn.
  TArray<std::deque<PendingRequest>> pending_;  ///< By connection.

  double cpu_at_start_ = cpu_seconds();
  Time start_ = connections_.now();
  Time next_check_ = start_ + check_interval;
  Time last_heard_ = start_;
  bool held_ = false;       ///< The next request is due, and its window is full.
  Time released_ = start_;  ///< When that last ended.
};

}  // namespace

Tally run(const Plan& plan, Population population, Connections& connections,
          OnProgress on_progress) {
  return Run(plan, std::move(population), connections, on_progress).finish();
}

}  // namespace lasthit::cli::load
