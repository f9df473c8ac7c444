#include "server/rpc/hosted_world.hpp"

#include <lasthit/proto/version.hpp>

namespace lasthit {
namespace {

const char* storage_state(const Journal* journal) {
  if (journal == nullptr) return "none";
  if (journal->has_failed()) return "failed";
  return journal->is_stalled() ? "stalled" : "ok";
}

}  // namespace

HostedWorld::HostedWorld(Worker& worker, Engine& engine, const WorldEntry& entry)
    : worker_(&worker),
      engine_(&engine),
      tick_rate_(entry.tick_rate),
      is_locked_(entry.is_locked),
      figures_{.tick_time = empty_histogram(), .tick_lateness = empty_histogram()},
      number_(entry.number),
      name_(entry.name),
      publisher_(engine, entry.number, worker.usage(), worker.rows()),
      scripts_(engine, worker.settings().script_budget, worker.scripts(),
               std::bind_front(&HostedWorld::log_failure, this)),
      started_at_(engine.progress().moment),
      start_time_(worker.runtime().now()) {}

HostedWorld::HostedWorld(Worker& worker, Engine& engine, Store* store, Replay* replay)
    : HostedWorld(worker, engine, {0, std::string(default_world), worker.settings().tick_rate}) {
  engine.count_monsters();
  store_ = store;
  replay_ = replay;
  if (store != nullptr) journal_ = &store->default_journal();
  show_summary();
}

HostedWorld::HostedWorld(Worker& worker, const WorldEntry& entry, std::unique_ptr<KeptWorld> kept,
                         bool is_recovered)
    : HostedWorld(worker, kept->engine, entry) {
  kept_ = MoveTemp(kept);
  replay_ = kept_->replay.get();
  is_recovered_ = is_recovered;
  if (kept_->history) first_recorded_ = kept_->history->span.first_tick;
  if (worker.journal() != nullptr)
    journal_ = &own_journal_.emplace(*worker.journal(), worker.lane(), *engine_);
  if (journal_ != nullptr || (kept_->history && replay_ == nullptr)) engine_->keep_records();
  show_summary();
}

// Its life.

void HostedWorld::open() {
  if (kept_) engine_->allow_steps(tick_rate_ == 0);
  if (replay_ == nullptr) {
    if (is_recovered_) engine_->start(tick_rate_);
    scripts_.start();
    let_absent_players_leave();
  }
  write_journal();
}

void HostedWorld::set_clock(double tick_rate, bool is_locked) {
  if (worker_->is_stopped()) return;
  const double before = running_rate();
  tick_rate_ = tick_rate;
  is_locked_ = is_locked;
  // The default world's rate is a record of its own, which the directory has made.
  kept_&& replay_ == nullptr ? engine_->set_tick_rate(tick_rate)
                             : engine_->allow_steps(tick_rate == 0);
  let_absent_players_leave();
  write_journal();
  if (running_rate() == before) return;
  publisher_.publish(ClockNotice{engine_->now(), running_rate()});
  worker_->on_rate_change(*this);
}

void HostedWorld::retire() {
  is_retired_ = true;
  engine_->retire();
  publisher_.publish(ClockNotice{.tick = engine_->now(), .dropped = true});
  rouse_residents();
}

// Sessions.

void HostedWorld::enter(Resident& resident, std::optional<Id> player) {
  residents_.Add(&resident);
  shown_.residents = residents_.Num();
  if (player && ++connections_by_player_.FindOrAdd(*player) == 1 && may_change())
    engine_->set_present(*player, true);
}

void HostedWorld::leave(Resident& resident, std::optional<Id> player) {
  residents_.Remove(&resident);
  shown_.residents = residents_.Num();
  if (!player || --connections_by_player_[*player] > 0) return;
  connections_by_player_.Remove(*player);
  if (!may_change()) return;
  scripts_.let_leave(*player);
  write_journal();
}

void HostedWorld::rouse_residents() {
  for (Resident* const resident : residents_) resident->look_around();
}

/// For those who left while it could not change, or while the server was down.
void HostedWorld::let_absent_players_leave() {
  if (!may_change()) return;
  for (const Id player : std::set<Id>(engine_->players())) {
    if (!connections_by_player_.Contains(player)) scripts_.let_leave(player);
  }
}

bool HostedWorld::may_change() const {
  return !is_locked_ && !is_retired_ && replay_ == nullptr && !worker_->is_stopped() &&
         !worker_->storage_failed();
}

// The clock and the journal.

void HostedWorld::tick() {
  if (worker_->storage_failed()) return;
  const Tick before = engine_->now();
  replay_ != nullptr ? replay_->play_to(before + 1) : scripts_.tick();
  if (engine_->now() == before) return;
  shown_.tick.store(engine_->now(), std::memory_order_relaxed);
  // Views get half of the tick. A slow clock does not get to keep clients waiting for longer.
  publish(std::chrono::duration<double>(std::min(0.5 / tick_rate_, 0.025)));
}

bool HostedWorld::is_asleep() const {
  return kept_ && replay_ == nullptr && residents_.IsEmpty() && !scripts_.has_tick_hook() &&
         engine_->is_at_rest();
}

void HostedWorld::sleep_through(Tick ticks) {
  if (worker_->storage_failed()) return;
  engine_->run_to(engine_->now() + ticks);
  shown_.tick.store(engine_->now(), std::memory_order_relaxed);
}

void HostedWorld::publish(std::chrono::duration<double> time, const Subscriber* stepper) {
  if (publisher_.subscription_count() == 0) return;
  write_journal();
  const Clock& clock = worker_->runtime();
  const TimePoint deadline = clock.now() + duration_cast<TimePoint::duration>(time);
  if (!worker_->storage_failed()) publisher_.publish(TimeSlice(clock, deadline), stepper);
}

bool HostedWorld::each_second() {
  if (kept_ && (journal_ != nullptr ? journal_->is_owed_a_write() : engine_->has_writes()))
    write_batch();
  show_summary();
  return std::exchange(has_written_, false);
}

void HostedWorld::write_journal() {
  if (store_ != nullptr) store_->write();
  if (kept_ && engine_->has_records()) write_batch();
  if (shown_revision_ != engine_->revision()) show_summary();
}

void HostedWorld::write_batch() {
  const auto take = [this](const RecordSink& sink) {
    const bool was_full = shown_.is_full;
    kept_->take_records(sink, worker_->settings().world_memory().recording());
    if (!kept_->history || !kept_->history->span.full || was_full) return;
    shown_.is_full = true;
    log::warn("the recording of the world " + name_ +
              " has stopped, since it is full (--world-memory)");
  };
  if (!own_journal_ || is_retired_) return take([](std::string_view) {});
  has_written_ = true;
  own_journal_->write([&](const RecordSink& sink) {
    const std::string records = packed(take);
    ++kept_->batches;
    sink(batch_record(number_, *kept_, records));
  });
}

// What it tells of itself.

void HostedWorld::show_summary() {
  constexpr auto order = std::memory_order_relaxed;
  const Holdings now = holdings();
  shown_revision_ = engine_->revision();
  shown_.tick.store(engine_->now(), order);
  shown_.living.store(static_cast<int32>(now.living), order);
  shown_.bytes.store(now.bytes, order);
  if (!first_recorded_) return;
  shown_.last_recorded = kept_->history->span.last_tick;
  shown_.is_full = kept_->history->span.full;
}

WorldSummary HostedWorld::summary() const {
  WorldSummary summary{.tick = shown_.tick,
                       .monsters = shown_.living,
                       .connections = shown_.residents,
                       .thread = worker_->number(),
                       .bytes = shown_.bytes,
                       .replay = is_replay()};
  if (first_recorded_) summary.history = {*first_recorded_, shown_.last_recorded, shown_.is_full};
  return summary;
}

void HostedWorld::log_failure(const std::string& function, const RpcError& error) {
  if (worker_->may_log())
    log::warn("the script of the world " + name_ + " failed in " + function + ": " + error.what());
}

double HostedWorld::uptime_seconds() const {
  return std::chrono::duration<double>(worker_->runtime().now() - start_time_).count();
}

void HostedWorld::count(const RpcError& error) {
  ++figures_.errors;
  worker_->counters().refusals.count(error);
}

Totals HostedWorld::totals() const {
  const Moment now = engine_->progress().moment;
  Totals totals{figures_, now.tick - started_at_.tick, now.last_death - started_at_.last_death,
                engine_->resends()};
  totals.running.uptime_seconds = uptime_seconds();
  totals.running.hits = engine_->hits();
  totals.running.heap_refills = engine_->heap_refills();
  return totals;
}

Holdings HostedWorld::holdings() const {
  const Progress now = engine_->progress();
  const int64 recorded = first_recorded_ ? std::ssize(kept_->history->records) : 0;
  return {1,
          engine_->bytes() + recorded,
          now.living,
          now.waiting,
          now.effects,
          now.walkers,
          now.paths,
          engine_->writers().size(),
          engine_->writers().held_bytes()};
}

InfoResult HostedWorld::info(const Progress& progress) const {
  // A replay is not the world that it shows, so no client may take it for that.
  const Start own_start{epoch(), started_at_.tick, started_at_.last_death};
  return {.tick = progress.moment.tick,
          .version = version,
          .protocol = protocol_version,
          .epoch = epoch(),
          .started_at = started_at_,
          .last_death = progress.moment.last_death,
          .tick_rate = running_rate(),
          .k = engine_->k(),
          .monsters = progress.living,
          .waiting = progress.waiting,
          .flags = engine_->flag_names(),
          .connections = worker_->usage().connections,
          .figures = totals().running,
          .storage = storage_state(worker_->journal()),
          .starts = is_replay() ? TArray<Start>{own_start} : engine_->starts(),
          .replay = is_replay()};
}

}  // namespace lasthit
